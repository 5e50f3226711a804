"""The examples that a page offers: the task's files, else its drawn ones, else other tasks' files."""

import tempfile
from pathlib import Path
from typing import Any

from zoo import Generator, Task, ZooError
from zoo.images import encode_image, read_image
from zoo.registry.status import status_of
from zoo_demo.section import Section, blaming

COUNT = 4


def suggested_images(section: Section) -> list[Path]:
    if files := _files(section.task, "*.png"):
        return files
    folder = Path(tempfile.mkdtemp(dir=section.folder))
    for number, content in enumerate(_from_task(section), 1):
        files.append(folder / f"example-{number}.png")
        files[-1].write_bytes(content)
    return files or list(dict.fromkeys(images[0] for images in _of_all_tasks(section, "*.png")))


def suggested_texts(section: Section) -> list[str]:
    own = _files(section.task, "texts.txt")
    if not own and (drawn := _from_task(section)):
        return drawn
    return (own or _of_all_tasks(section, "texts.txt")[0])[0].read_text("utf-8").splitlines()


def drawable_texts(section: Section, name: str) -> list[str]:
    """The task's examples that a generator has the characters for or, if those are few, some of its own labels too."""
    if status_of(section.cache.entry(name)).state != "ready":
        return []
    try:
        with blaming(f"The examples of {name}"):
            model = section.open(name)
            known = {" ", *model.known_labels()} if isinstance(model, Generator) else set()
            texts = [text for text in suggested_texts(section) if set(text) <= known]
            return texts if len(texts) > 1 else list(dict.fromkeys([*model.example_inputs(3), *texts]))
    except ZooError:  # Generating will say what is wrong.
        return []


def _files(task: Task | ZooError, pattern: str) -> list[Path]:
    return sorted(task.example_folder.glob(pattern)) if isinstance(task, Task) and task.example_folder else []


def _of_all_tasks(section: Section, pattern: str) -> list[list[Path]]:
    return [files for task in section.cache.tasks.values() if (files := _files(task, pattern))]


def _from_task(section: Section) -> list[Any]:
    """Texts, or the bytes of PNG files."""
    task = section.task
    try:
        with blaming(f"The examples of {task.name}"):
            inputs = [sample.input for sample in task.examples(COUNT)]
            return inputs if task.input_kind == "text" else [encode_image(read_image(image)) for image in inputs]
    except ZooError:  # The page works without them.
        return []
