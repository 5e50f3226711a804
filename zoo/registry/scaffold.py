"""`zoo new`: writes an installable plugin from the files in template/."""

import re
from importlib.util import find_spec
from pathlib import Path
from string import Template

from zoo.errors import ZooError
from zoo.files import claim_folder, write_atomically
from zoo.registry.catalog import catalog

TEMPLATE = Path(__file__).with_name("template")
MAX_NAME = 60


def write_plugin(name: str, folder: Path) -> None:
    if len(name) > MAX_NAME or not re.fullmatch(r"[A-Za-z0-9]+([-_.][A-Za-z0-9]+)*", name):
        raise ZooError(
            f"'{name:.80}' cannot name a Python package. Use up to {MAX_NAME} ASCII letters and digits, "
            "with - _ or . between them, as in my-flowers."
        )
    words = re.split("[-_.]", name.lower())
    package, distribution = "_".join(["zoo", *words]), "-".join(["plugzoo", *words])
    if name in catalog().entries or name in catalog().architectures:
        raise ZooError(f"The zoo already has a model named '{name}'. Choose another name.")
    if find_spec(package):
        raise ZooError(f"Installing '{name}' would replace the installed package {package}. Choose another name.")
    claim_folder(folder)
    for source in sorted(TEMPLATE.rglob("*.in")):
        parts = [package if part == "package" else part for part in source.relative_to(TEMPLATE).with_suffix("").parts]
        text = Template(source.read_text("utf-8")).substitute(name=name, package=package, distribution=distribution)
        write_atomically(folder.joinpath(*parts), text.encode())
