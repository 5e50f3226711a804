"""The ways to give a page its input: a file, the clipboard, a sketch, a text or an example."""

import base64
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import gradio as gr
from gradio.components import Component
from gradio.events import Dependency

from zoo import ZooError
from zoo.images import read_image
from zoo.serving.inputs import Input
from zoo_demo.expiry import KEEP_SECONDS
from zoo_demo.look import STATIC
from zoo_demo.pictures import as_data_url
from zoo_demo.section import Section
from zoo_demo.suggestions import suggested_images, suggested_texts

Given: TypeAlias = Input | ZooError | None
#: For every event: the page's own, and the newest input wins.
EVENT: dict[str, Any] = {"api_visibility": "private", "trigger_mode": "always_last"}
SKETCHPAD = """
<div class="sketchpad"><canvas width="720" height="480" aria-label="Sketchpad"></canvas>
<span>Draw here</span><button type="button">Clear</button></div>
"""


class Intake:
    """Builds the widgets for a task's kind of input."""

    def __init__(self, section: Section, *, sketchpad: bool = False, action: str = "Run") -> None:
        # A file is held by its path, so that no copy outlives it.
        self._latest = gr.State(time_to_live=KEEP_SECONDS)
        self._arrivals: list[Dependency] = []
        if section.task.input_kind == "text":
            self._add_text_box(section, action)
            return
        pad = self._add_sketchpad() if sketchpad else None
        files = [self._add_drop_zone(compact=sketchpad), self._add_example_images(suggested_images(section))]
        for arrival in files if pad else ():  # The pad always shows what the answers are about.
            arrival.then(_preview, self._latest, pad, show_progress="hidden", **EVENT)

    def feed(
        self, show: Callable[..., Any], choice: gr.Dropdown | gr.CheckboxGroup, outputs: Sequence[Component]
    ) -> None:
        """Call `show(given, choice)` whenever either changes. It may yield its outputs in steps."""

        def show_latest(latest: Given | Path, chosen: Any) -> Iterator[Any]:
            shown = show(_read_file(latest) if isinstance(latest, Path) else latest, chosen)
            yield from shown if isinstance(shown, Iterator) else [shown]

        listeners: list[Any] = [*(arrival.then for arrival in self._arrivals), choice.change]
        for listen in listeners:
            listen(show_latest, [self._latest, choice], list(outputs), show_progress="minimal", **EVENT)

    def _on(self, listen: Callable[..., Any], read: Callable[..., Any], *inputs: Any, also: Any = None) -> Dependency:
        outputs = [self._latest, also] if also else self._latest
        self._arrivals.append(listen(read, list(inputs), outputs, show_progress="hidden", **EVENT))
        return self._arrivals[-1]

    def _add_text_box(self, section: Section, action: str) -> None:
        box = gr.Textbox(label="Text", placeholder="Type, then press Enter", max_lines=10, elem_classes="text-input")
        button = gr.Button(action, variant="primary")
        self._on(box.submit, _read_text, box)
        self._on(button.click, _read_text, box)
        shown = example_texts(section, box)
        self._on(shown.click, lambda row: (_read_text(row[0]), row[0]), shown, also=box)

    def _add_drop_zone(self, compact: bool) -> Dependency:
        # A file, not a `gr.Image`, which would decode it in place of the zoo's reader and knows no PDF.
        zone = gr.File(show_label=False, elem_classes=["drop-zone", "compact"] if compact else "drop-zone")
        # Emptied at once, so that it is always ready for the next file.
        return self._on(zone.upload, lambda path: (Path(path), None), zone, also=zone)

    def _add_sketchpad(self) -> gr.HTML:
        script = (STATIC / "sketchpad.js").read_text("utf-8")
        pad = gr.HTML("", html_template=SKETCHPAD, js_on_load=script, apply_default_css=False, elem_classes="panel")
        self._on(pad.input, _read_sketch, pad)
        return pad

    def _add_example_images(self, files: list[Path]) -> Dependency:
        def pick(event: gr.SelectData) -> Path:
            return files[int(event.index)]

        shown = gr.Dataset(
            components=[gr.Image(render=False)],
            samples=[[str(file)] for file in files],
            label="Examples",
            elem_classes="example-images",
        )
        return self._on(shown.select, pick)


def example_texts(section: Section, box: gr.Textbox) -> gr.Dataset:
    samples = [[text] for text in suggested_texts(section)]
    return gr.Dataset(components=[box], samples=samples, label="Examples", elem_classes="example-texts")


def _read_file(path: Path) -> Given:
    try:
        return Input(path.name, path.read_bytes())
    except FileNotFoundError:
        return ZooError(f"{path.name} has expired. Upload it again.")


def _read_text(text: str) -> Given:
    try:
        return Input.of_text(text) if text.strip() else None
    except ZooError as error:
        return error


def _preview(file: Given | Path) -> str:
    try:
        return as_data_url(read_image(file)) if isinstance(file, Path) else ""
    except ZooError:  # The answers say what is wrong with it.
        return ""


def _read_sketch(data_url: str) -> Given:
    return Input("The sketch", base64.b64decode(data_url.partition(",")[2])) if data_url else None
