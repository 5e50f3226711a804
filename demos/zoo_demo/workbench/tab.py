"""The tab's components. What happens in the browser is in static/workbench."""

import json

import gradio as gr

from zoo import Task
from zoo.formats import Pictures
from zoo.results import Document
from zoo.serving.bodies import MEGABYTE
from zoo.serving.inputs import upload_formats
from zoo_demo import cards, expiry, markup
from zoo_demo.intake import example_images
from zoo_demo.look import STATIC
from zoo_demo.section import Section
from zoo_demo.shell import EVENT
from zoo_demo.suggestions import suggested_images
from zoo_demo.workbench.exports import label_format
from zoo_demo.workbench.routes import LONGEST_LINE, Workbench

SCRIPTS = ("client", "intake", "picture", "lines", "status", "paging", "downloads", "main")
#: The script keeps its own elements, which Gradio would reset if the name came to it as a value.
TELL_MODEL = """name => {{
  (window.zooModels ??= {{}})[{task}] = name;
  document.dispatchEvent(new CustomEvent("zoo:model", {{ detail: {{ task: {task}, name }} }}));
}}"""


def suits(task: Task) -> bool:
    return task.paged and issubclass(task.result_class, Document)


def workbench_page(section: Section, workbench: Workbench) -> None:
    workbench.sections[section.task.name] = section
    task, folder = section.task, STATIC / "workbench"

    def what_is_needed(name: str) -> str:
        return markup.obstacle(task, section.cache.entry(name)) or ""

    with gr.Row():
        with gr.Column(elem_classes="controls"):
            choice = section.chooser()
        with gr.Column(scale=3):
            example_images(suggested_images(section))
    obstacle = markup.panel(what_is_needed(choice.value), "bench-obstacle")
    captions = {name: kind.caption or name for name, kind in upload_formats(task).items()}
    options = {
        "task": task.name,
        "model": choice.value,
        "suffixes": sorted(task.suffixes),
        "maxUpload": workbench.max_upload,
        "maxBytes": workbench.max_upload * MEGABYTE,
        "longestLine": LONGEST_LINE,
        "formats": [[name, "Picture of this page" if name == Pictures.name else own] for name, own in captions.items()],
        "hasLabels": bool(label_format(task)),
        "expiry": f"Files and downloads expire {expiry.KEEP_SECONDS // 60} minutes after their last use. "
        "Once you have corrected a line, they stay for as long as this page is open.",
    }
    gr.HTML(
        html_template=(folder / "template.html").read_text("utf-8"),
        js_on_load="\n".join((folder / f"{name}.js").read_text("utf-8") for name in SCRIPTS),
        apply_default_css=False,
        elem_classes="panel",
        options=options,
    )
    cards.about(section, choice)
    choice.change(None, choice, js=TELL_MODEL.format(task=json.dumps(task.name)))
    for listen in (choice.change, section.shell.downloaded):
        listen(what_is_needed, choice, obstacle, **EVENT)
