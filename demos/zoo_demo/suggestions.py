"""The examples that a page offers: the demo's own for the task, else the task's, else some of each kind."""

import tempfile
from pathlib import Path
from typing import Any

from zoo.errors import ZooError
from zoo.images import encode_image, read_image
from zoo.tasks.examples import labelled_examples
from zoo_demo.section import WORDING, Section, blaming

EXAMPLES = Path(__file__).with_name("examples")
COUNT = 4


def suggested_images(section: Section) -> list[Path]:
    own = "ocr" if section.task.name == "detection" else section.task.name
    if files := sorted((EXAMPLES / own).glob("*.png")):
        return files
    folder = Path(tempfile.mkdtemp(dir=section.folder))
    for number, content in enumerate(_from_task(section), 1):
        files.append(folder / f"example-{number}.png")
        files[-1].write_bytes(content)
    return files or [min(images) for task in WORDING if (images := list((EXAMPLES / task).glob("*.png")))]


def suggested_texts(section: Section) -> list[str]:
    if (own := EXAMPLES / section.task.name / "texts.txt").exists():
        return own.read_text("utf-8").splitlines()
    return _from_task(section) or (EXAMPLES / "text-classification/texts.txt").read_text("utf-8").splitlines()


def _from_task(section: Section) -> list[Any]:
    """Texts, or the bytes of PNG files."""
    task = section.task
    try:
        with blaming(f"The examples of {task.name}"):
            inputs = [sample.input for sample in labelled_examples(task, COUNT)]
            return inputs if task.input_kind == "text" else [encode_image(read_image(image)) for image in inputs]
    except ZooError:  # The page works without them.
        return []
