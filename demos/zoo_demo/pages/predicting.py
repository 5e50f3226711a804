"""Any task's page: the result's pictures, its text and its files."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import gradio as gr

from zoo import ZooError
from zoo.results import Result
from zoo.serving.inputs import Input
from zoo_demo import markup
from zoo_demo.downloads import offered, write_download
from zoo_demo.intake import EVENT, Given, Intake
from zoo_demo.pictures import as_file
from zoo_demo.section import Section, blaming

MAX_PICTURES = 10


def predicting_page(section: Section) -> None:
    formats = offered(section.task)

    def before_a_result(given: Given, name: str) -> str | None:
        entry = section.cache.entry(name)
        if not entry.pretrained:
            return markup.how_to_train(entry, section.task.data_layout)
        if isinstance(given, ZooError):
            return markup.problem(given)
        return None if given else markup.waiting("The result appears here. Try one of the examples.")

    def show(given: Given, name: str) -> Iterator[dict[Any, Any]]:
        if (html := before_a_result(given, name)) or not isinstance(given, Input):
            yield {status: html}
            return
        try:
            with blaming(name):
                yield from in_steps(given, name)
        except ZooError as error:
            yield {status: markup.problem(error)}

    def in_steps(given: Input, name: str) -> Iterator[dict[Any, Any]]:
        """The text comes first: the pictures and files of a large page take longer than reading it."""
        result, seconds, bad_pages = section.predict(section.open(name), given)
        facts = [given.name] if isinstance(given.content, bytes) else []
        facts += [*result.part_counts(), *filter(None, [result.warning()]), f"{name} took {markup.duration(seconds)}"]
        if len(result.by_page()) > MAX_PICTURES:
            facts.append(f"the first {MAX_PICTURES} pages are pictured")
        notices = markup.summary(*facts) + (markup.problem(bad_pages) if bad_pages else "")
        yield {
            status: notices,
            gallery: gr.Gallery(None, selected_index=None),  # Closes a picture that was enlarged.
            text: str(result),
            **{button: gr.DownloadButton(value=None, interactive=False) for button in buttons},
        }
        yield {gallery: _pictures(section, given, result)}
        downloads: dict[Any, Any] = {}
        for button, kind in zip(buttons, formats, strict=True):
            try:
                with blaming(f"The format {kind.name}"):
                    file = write_download(kind, section.task, given, result, section.folder)
                downloads[button] = gr.DownloadButton(value=file, interactive=True)
            except ZooError as error:  # A signed PDF has no searchable copy, and still has the other formats.
                downloads[status] = notices = notices + markup.problem(given.named_in(error))
        yield downloads

    def describe(name: str) -> str:
        return markup.cards([section.cache.entry(name)], "About this model")

    first = section.choices[0][1]
    with gr.Row():
        with gr.Column(elem_classes="controls"):
            choice = gr.Dropdown(section.choices, value=first, label="Model", filterable=False)
            intake = Intake(section)
        with gr.Column(elem_classes="results"):
            status = markup.panel(before_a_result(None, first) or "")
            with gr.Column(elem_classes="outcome" if section.task.picture_first else ["outcome", "text-first"]):
                gallery = gr.Gallery(
                    show_label=False,
                    columns=1,
                    interactive=False,
                    buttons=["download", "fullscreen"],
                    elem_classes="pictures",
                )
                text = gr.Textbox(
                    label="Result",
                    max_lines=10,
                    interactive=False,
                    buttons=["copy"],
                    autoscroll=False,
                    elem_classes="result-text",
                )
                with gr.Row(elem_classes="downloads"):
                    buttons = [gr.DownloadButton(one.caption or one.name, size="md", min_width=140) for one in formats]
            about = markup.panel(describe(first))
    intake.feed(show, choice, [status, gallery, text, *buttons])
    choice.change(describe, choice, about, show_progress="hidden", **EVENT)


def _pictures(section: Section, given: Input, result: Result) -> list[str]:
    """The task's pictures of the result or, if it has none, the input."""
    if section.task.has_pictures:
        images = section.task.pictures(given.content, result)
    else:
        images = (load() for load in section.task.open(given.content, True))
    return [as_file(image, section.folder) for image in islice(images, MAX_PICTURES) if getattr(image, "ndim", 0) == 3]
