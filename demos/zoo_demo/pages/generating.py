"""Generators: samples with their labels, to look at and to download."""

import shlex
import shutil
import tempfile
from pathlib import Path
from typing import Any

import gradio as gr

from zoo import Entry, Generator, Sample, ZooError
from zoo.arrays import Array
from zoo.images import encode_image
from zoo.serving.inputs import Input
from zoo_demo import cards, markup
from zoo_demo.answers import AnswerArea
from zoo_demo.intake import example_texts
from zoo_demo.pictures import for_screen
from zoo_demo.section import Section, blaming
from zoo_demo.settings import Settings, WholeNumber
from zoo_demo.shell import EVENT
from zoo_demo.suggestions import drawable_texts

COUNT = WholeNumber("Count", 1, 24, 12)
SEED = WholeNumber("Seed", 0, 2**32 - 1, 0)


def generating_page(section: Section, tab: gr.Tab) -> None:
    def invitation(name: str) -> str:
        obstacle = markup.obstacle(section.task, section.cache.entry(name))
        return obstacle or markup.waiting("Press Generate to draw samples.")

    # It changes once. Rendering on every visit to the tab would reset the settings.
    opened = gr.State(False)
    tab.select(lambda: True, None, opened, **EVENT)
    with gr.Row():
        with gr.Column(elem_classes="controls"):
            choice = section.chooser("Generator")
            with gr.Row():
                count, seed = COUNT.box(), SEED.box()
            text = gr.Textbox(
                label="Or draw this text", placeholder="Empty for random samples", max_lines=4, interactive=True
            )

            # Rendered on demand, so that a generator's code is imported only when it is chosen.
            @gr.render(choice, [opened.change, choice.change], show_progress="hidden")  # type: ignore[untyped-decorator]
            def for_generator(name: str) -> None:
                entry = section.cache.entry(name)
                if texts := drawable_texts(section, name):
                    examples = example_texts(texts, text)
                    examples.click(lambda row: row[0], examples, text, **EVENT)
                button = gr.Button("Generate", variant="primary")
                settings = Settings(entry)

                def generate(count: str, seed: str, text: str | None, *values: Any) -> str:
                    try:
                        with blaming(name):
                            return _answer(section, entry, settings.changed(values), count, seed, text or "")
                    except ZooError as error:
                        return markup.problem(error)

                inputs = [count, seed, text, *settings.widgets.values()]
                for listen in (button.click, *(box.submit for box in inputs if isinstance(box, gr.Textbox))):
                    area.show(listen, generate, inputs)

        with gr.Column(elem_classes="results"):
            area = AnswerArea(invitation(choice.value))
            cards.about(section, choice)
    for listen in (choice.change, section.shell.downloaded):
        area.show(listen, invitation, [choice])


def _answer(section: Section, entry: Entry, config: dict[str, Any], count: str, seed: str, text: str) -> str:
    if obstacle := markup.obstacle(section.task, entry):
        return obstacle
    numbers = None if text.strip() else (COUNT.parse(count), SEED.parse(seed))
    model: Any = section.open(entry.name, config)
    folder = Path(tempfile.mkdtemp(dir=section.folder))
    (labelled := folder / "samples").mkdir()
    if numbers:
        samples = model.generate(numbers[0], seed=numbers[1])
        _write(model, samples, labelled)
        shown = list(map(model.preview, samples))
        about, more = f"{len(samples)} samples from seed {numbers[1]}", _command(entry, config, numbers[1])
    else:
        result, *_ = section.predict(model, Input.of_text(text))
        shown = [(picture, str(result)) for picture in section.task.draw(text, result)]
        for number, (picture, label) in enumerate(shown):
            (labelled / f"{number:06}.png").write_bytes(encode_image(picture))
            (labelled / f"{number:06}.gt.txt").write_text(label + "\n", "utf-8")
        about, more = "your text", ""
    archive = shutil.make_archive(str(folder / "samples"), "zip", labelled)
    downloads = markup.downloads({"Images and labels (.zip)": archive})
    return markup.summary(entry.name, about) + downloads + _gallery(shown, folder) + more


def _write(model: Generator[Any], samples: list[Sample], folder: Path) -> None:
    """As `zoo generate` would, without drawing them again."""
    rows = [model.write_sample(sample, f"{number:06}", folder) for number, sample in enumerate(samples)]
    model.write_index(iter(rows), folder)


def _gallery(shown: list[tuple[Array, str]], folder: Path) -> str:
    figures, sizes = [], []
    for number, (pixels, label) in enumerate(shown):
        picture, path = for_screen(pixels), folder / f"{number:06}.png"
        picture.save(path, compress_level=1)
        sizes.append(picture.size)
        figures.append(markup.figure(str(path), label))
    width, height = max(sizes, key=lambda size: size[0] / size[1])
    shape = "strips" if width > 2 * height else "glyphs" if width < 200 else "sheets"
    return f'<div class="samples {shape}">{"".join(figures)}</div>'


def _command(entry: Entry, config: dict[str, Any], seed: int) -> str:
    words = ["zoo", "generate", entry.name, "--count", "1000", "--seed", str(seed), "--out", "samples"]
    for key, value in config.items():
        words += ["--set", f"{key}={'null' if value is None else value}"]
    return markup.copyable(shlex.join(words), "For more")
