"""The ways to give a page its input: a file, the clipboard, a sketch, a text or an example."""

import base64
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import gradio as gr

from zoo import ZooError
from zoo.images import read_image
from zoo.serving.inputs import Input
from zoo_demo.answers import AnswerArea
from zoo_demo.expiry import KEEP_SECONDS
from zoo_demo.look import STATIC
from zoo_demo.pictures import as_data_url
from zoo_demo.section import Section
from zoo_demo.suggestions import suggested_images, suggested_texts

Given: TypeAlias = Input | ZooError | None
SKETCHPAD = """
<div class="sketchpad"><canvas width="720" height="480" role="img" aria-label="Sketchpad"></canvas>
<span>Draw here</span><button type="button">Clear</button></div>
"""


class _Arrival(NamedTuple):
    listen: Callable[..., Any]
    source: Any
    #: From the source's value to the input.
    read: Callable[[Any], Given | Path]
    #: Other widgets that follow the input, each with a function from it to their value.
    followers: dict[Any, Callable[[Any], Any]]


class Intake:
    """Builds the widgets for a task's kind of input."""

    def __init__(self, section: Section, *, sketchpad: bool = False, action: str = "Run") -> None:
        self._section = section
        # A file is held by its path, so that no copy outlives it.
        self._latest = gr.State(time_to_live=KEEP_SECONDS)
        self._arrivals = self._for_text(action) if section.task.input_kind == "text" else self._for_images(sketchpad)

    def feed(self, area: AnswerArea, answer: Callable[[Given, Any], str], choice: Any) -> None:
        """Show `answer(given, choice)` whenever either changes."""

        def again(latest: Given | Path, chosen: Any) -> str:
            return answer(_read_file(latest) if isinstance(latest, Path) else latest, chosen)

        def arrive(arrival: _Arrival, value: Any, chosen: Any) -> tuple[Any, ...]:
            latest = arrival.read(value)
            return again(latest, chosen), latest, *(follow(latest) for follow in arrival.followers.values())

        for arrival in self._arrivals:
            also = [self._latest, *arrival.followers]
            area.show(arrival.listen, partial(arrive, arrival), [arrival.source, choice], also)
        for listen in (choice.change, self._section.shell.downloaded):
            area.show(listen, again, [self._latest, choice])

    def _for_text(self, action: str) -> list[_Arrival]:
        with gr.Column(elem_classes="main-input"):
            box = gr.Textbox(
                label="Text", placeholder="Type, then press Enter", max_lines=10, elem_classes="text-input"
            )
            button = gr.Button(action, variant="primary")
        shown = example_texts(suggested_texts(self._section), box)
        return [
            _Arrival(box.submit, box, _read_text, {}),
            _Arrival(button.click, box, _read_text, {}),
            _Arrival(shown.click, shown, lambda row: _read_text(row[0]), {box: lambda given: given.content}),
        ]

    def _for_images(self, sketchpad: bool) -> list[_Arrival]:
        arrivals = []
        preview: dict[Any, Callable[[Any], Any]] = {}
        if sketchpad:
            script, classes = (STATIC / "sketchpad.js").read_text("utf-8"), ["panel", "main-input"]
            pad = gr.HTML("", html_template=SKETCHPAD, js_on_load=script, apply_default_css=False, elem_classes=classes)
            arrivals.append(_Arrival(pad.input, pad, _read_sketch, {}))
            preview[pad] = _preview  # The pad always shows what the answers are about.
        # A file, not a `gr.Image`, which would decode it in place of the zoo's reader and knows no PDF.
        classes = ["drop-zone", "compact" if sketchpad else "main-input"]
        zone = gr.File(label="Image", show_label=False, file_count="multiple", elem_classes=classes)
        files = suggested_images(self._section)
        shown = example_images(files)
        return [
            *arrivals,
            # Emptied at once, so that it is always ready for the next file.
            _Arrival(zone.upload, zone, _only_file, {zone: lambda _: None, **preview}),
            _Arrival(shown.click, shown, files.__getitem__, preview),
        ]


def example_images(files: list[Path]) -> gr.Dataset:
    samples, image = [[str(file)] for file in files], gr.Image(render=False)
    return gr.Dataset(
        components=[image], samples=samples, type="index", label="Examples", elem_classes="example-images"
    )


def example_texts(texts: list[str], box: gr.Textbox) -> gr.Dataset:
    samples = [[text] for text in texts]
    return gr.Dataset(components=[box], samples=samples, label="Examples", elem_classes="example-texts")


def _only_file(paths: list[str]) -> Path | ZooError:
    if len(paths) == 1:
        return Path(paths[0])
    return ZooError(f"This tab takes one file at a time, and got {len(paths)}. `zoo predict` takes any number.")


def _read_file(path: Path) -> Given:
    try:
        return Input(path.name, path.read_bytes())
    except FileNotFoundError:
        return ZooError(f"{path.name} has expired. Upload it again.")


def _read_text(text: str | None) -> Given:
    try:
        return Input.of_text(text) if text and text.strip() else ZooError("The text is empty. Type something first.")
    except ZooError as error:
        return error


def _preview(file: Given | Path) -> str:
    try:
        return as_data_url(read_image(file)) if isinstance(file, Path) else ""
    except ZooError:  # The answers say what is wrong with it.
        return ""


def _read_sketch(data_url: str) -> Given:
    return Input("The sketch", base64.b64decode(data_url.partition(",")[2])) if data_url else None
