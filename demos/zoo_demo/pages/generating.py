"""Generators: controls derived from each one's config, and a gallery."""

from collections.abc import Iterator
from typing import Any

import gradio as gr
from gradio.components import Component
from PIL import Image

from zoo import Entry, ZooError
from zoo.registry.catalog import catalog
from zoo.serving.inputs import Input
from zoo_demo import markup
from zoo_demo.intake import EVENT, example_texts
from zoo_demo.pictures import for_screen
from zoo_demo.section import Section, blaming

MAX_COUNT = 24


def generating_page(section: Section, tab: gr.Tab) -> None:
    first = section.choices[0][1]
    with gr.Row():
        with gr.Column(elem_classes="controls"):
            choice = gr.Dropdown(section.choices, value=first, label="Generator", filterable=False)
            with gr.Row():
                count = gr.Slider(
                    1, MAX_COUNT, 12, step=1, label="Count", min_width=180, scale=2, buttons=[], interactive=True
                )
                seed = gr.Number(0, minimum=0, precision=0, label="Seed", min_width=80, interactive=True)
            text = gr.Textbox(
                label="Or draw this text", placeholder="Empty for random samples", max_lines=4, interactive=True
            )
            examples = example_texts(section, text)
            examples.click(lambda row: row[0], examples, text, show_progress="hidden", **EVENT)

            # Rendered on demand, so that a generator's code is imported only when it is chosen.
            @gr.render(choice, [tab.select, choice.change], show_progress="hidden")  # type: ignore[untyped-decorator]
            def settings(name: str) -> None:
                entry = section.cache.entry(name)
                button = gr.Button("Generate", variant="primary", key="generate")
                controls = _controls(entry)

                def generate(count: int, seed: int | None, text: str, *values: Any) -> tuple[str, gr.Gallery | None]:
                    config = {
                        key: value for key, value in zip(controls, values, strict=True) if value not in (None, "")
                    }
                    return _show(section, entry, config, count, seed or 0, text)

                inputs = [count, seed, text, *controls.values()]
                gr.on(
                    [button.click, text.submit], generate, inputs, [status, gallery], show_progress="minimal", **EVENT
                )

        def introduce(name: str) -> tuple[str, None, str]:
            entry = section.cache.entry(name)
            return _invitation(section, entry), None, markup.cards([entry], "About this model")

        with gr.Column(elem_classes="results"):
            status = markup.panel(introduce(first)[0])
            gallery = gr.Gallery(
                show_label=False,
                interactive=False,
                format="png",
                buttons=["download"],
                object_fit="contain",
                elem_classes="samples",
            )
            about = markup.panel(introduce(first)[2])
    choice.change(introduce, choice, [status, gallery, about], show_progress="hidden", **EVENT)


def _invitation(section: Section, entry: Entry) -> str:
    if entry.pretrained:
        return markup.waiting("Press Generate to draw samples.")
    return markup.how_to_train(entry, section.task.data_layout)


def _show(
    section: Section, entry: Entry, config: dict[str, Any], count: int, seed: int, text: str
) -> tuple[str, gr.Gallery | None]:
    if not entry.pretrained:
        return _invitation(section, entry), None
    try:
        with blaming(entry.name):
            pictures = list(_draw(section, section.open(entry.name, config), min(count, MAX_COUNT), seed, text))
    except ZooError as error:
        return markup.problem(error), None
    width, height = max((image.size for image, _ in pictures), key=lambda size: size[0] / size[1])
    shape, columns = ("strips", 2) if width > 2 * height else ("glyphs", 6) if width < 200 else ("sheets", 3)
    status = markup.summary(entry.name, "your text" if text.strip() else f"{len(pictures)} samples from seed {seed}")
    return status, gr.Gallery(pictures, selected_index=None, columns=columns, elem_classes=["samples", shape])


def _draw(section: Section, model: Any, count: int, seed: int, text: str) -> Iterator[tuple[Image.Image, str | None]]:
    if text.strip():
        result, *_ = section.predict(model, Input.of_text(text))
        yield from ((for_screen(picture), str(result)) for picture in section.task.draw(text, result))
        return
    for sample in model.generate(count, seed=seed):
        yield for_screen(sample.input), sample.target if isinstance(sample.target, str) else None


def _controls(entry: Entry) -> dict[str, Component]:
    """A widget for each choice, switch and number. Free text gets none, because it might name a file."""
    try:
        config_class = catalog().architecture(entry.architecture).config_class
    except ZooError as error:
        markup.panel(markup.problem(error))
        return {}
    controls = {}
    with gr.Row(elem_classes="settings"):
        for key, schema in config_class.model_json_schema()["properties"].items():
            fits_the_weights = not entry.weights or key in config_class.outside_network
            if fits_the_weights and (control := _control(key, schema, entry.config.get(key, schema.get("default")))):
                controls[key] = control
    return controls


def _control(key: str, schema: dict[str, Any], value: Any) -> Component | None:
    kinds = [kind for kind in schema.get("anyOf", [schema]) if kind.get("type") != "null"]
    shared: dict[str, Any] = {"label": key.replace("_", " ").capitalize(), "min_width": 130, "interactive": True}
    if all("enum" in kind or "const" in kind for kind in kinds):
        choices = [choice for kind in kinds for choice in kind.get("enum") or [kind["const"]]]
        return gr.Dropdown(choices, value=value, filterable=False, **shared)
    if all(kind.get("type") == "boolean" for kind in kinds):
        return gr.Dropdown(
            [("no", "false"), ("yes", "true")], value=str(bool(value)).lower(), filterable=False, **shared
        )
    if all(kind.get("type") in ("integer", "number") for kind in kinds):
        # Text, which the config converts: an empty `gr.Number` would send 0.
        return gr.Textbox("" if value is None else f"{value:g}", placeholder="auto", max_lines=1, **shared)
    return None
