"""`zoo new`: writes an installable plugin from template/common and the task's own folder beside it."""

import re
from importlib.util import find_spec
from pathlib import Path
from string import Template

from zoo.errors import ZooError
from zoo.files import claim_folder, write_atomically
from zoo.registry.catalog import catalog

TEMPLATE = Path(__file__).with_name("template")
MAX_NAME = 60
NEW_TASK = "new"
#: For each template's README: what the model is, its data, and an input.
TASKS = {
    "image-classification": ("image classifier", "a folder for each class", "picture.png"),
    "recognition": ("reader of lines", "labels.txt, with an image's path, a tab and its text on each line", "line.png"),
    "detection": ("text detector", "pages with their lines' boxes, or on synth-pages", "page.png"),
    "text-classification": ("text classifier", "a table with a text and a label in each row", '"Some text"'),
    NEW_TASK: ("image regressor", "labels.txt, with an image's path, a tab and a number on each line", "picture.png"),
}


def write_plugin(name: str, folder: Path, task: str = "image-classification") -> None:
    """A new task takes the model's name."""
    if task not in TASKS:
        raise ZooError(f"There is no template for '{task:.80}'. --task takes: {', '.join(TASKS)}.")
    if len(name) > MAX_NAME or not re.fullmatch(r"[A-Za-z0-9]+([-_.][A-Za-z0-9]+)*", name):
        raise ZooError(
            f"'{name:.80}' cannot name a Python package. Use up to {MAX_NAME} ASCII letters and digits, "
            "with - _ or . between them, as in my-flowers."
        )
    words = re.split("[-_.]", name.lower())
    package, distribution = "_".join(["zoo", *words]), "-".join(["plugzoo", *words])
    if name in catalog().entries or name in catalog().architectures:
        raise ZooError(f"The zoo already has a model named '{name}'. Choose another name.")
    if task == NEW_TASK and name in catalog().tasks:
        raise ZooError(f"The zoo already has a task named '{name}'. Choose another name.")
    if find_spec(package):
        raise ZooError(f"Installing '{name}' would replace the installed package {package}. Choose another name.")
    claim_folder(folder)
    values = dict(zip(("kind", "data", "example"), TASKS[task], strict=True))
    values |= {"name": name, "package": package, "distribution": distribution}
    values["task"] = name if task == NEW_TASK else task
    roots = (TEMPLATE / "common", TEMPLATE / task)  # The task's own files win.
    for path, source in {file.relative_to(root): file for root in roots for file in root.rglob("*.in")}.items():
        parts = [package if part == "package" else part for part in path.with_suffix("").parts]
        text = Template(source.read_text("utf-8")).substitute(values)
        write_atomically(folder.joinpath(*parts), text.encode())
