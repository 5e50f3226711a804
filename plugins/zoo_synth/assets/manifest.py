"""The typed form of manifest.yaml."""

from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Literal

import yaml

from .repertoire import Hanzi

Source = Literal["apt", "npm", "pip"]


@dataclass(frozen=True)
class Fonts:
    """Some of a package's font files. manifest.yaml explains the fields."""

    files: list[str]
    style: str
    family: str | None = None
    index: int = 0
    hanzi: Hanzi = "none"
    caps: bool = False
    without: str = ""


@dataclass(frozen=True)
class Text:
    """Some of a package's text files. manifest.yaml explains the fields."""

    files: list[str]
    reader: str
    into: str
    kilobytes: int | None = None
    first: int | None = None


@dataclass(frozen=True)
class Package:
    name: str
    source: Source
    licence: str
    fonts: tuple[Fonts, ...] = ()
    text: tuple[Text, ...] = ()


def load_manifest() -> list[Package]:
    data = yaml.safe_load(files(__package__).joinpath("manifest.yaml").read_text("utf-8"))
    packages = [
        Package(
            entry["package"],
            entry["source"],
            entry["licence"],
            tuple(Fonts(**fonts) for fonts in entry.get("fonts", ())),
            tuple(Text(**text) for text in entry.get("text", ())),
        )
        for entry in data["packages"]
    ]
    for group in data["fontsource"]:
        packages.extend(_fontsource(name, group) for name in group["families"].split())
    return packages


def _fontsource(name: str, group: dict[str, Any]) -> Package:
    subset = "chinese-simplified" if "hanzi" in group else "latin"
    fonts = Fonts(
        files=[f"{name}-{subset}-{face}.woff2" for face in group["faces"]],
        family=name.title().replace("-", ""),
        **{key: group[key] for key in ("style", "hanzi", "caps", "without") if key in group},
    )
    return Package(f"@fontsource/{name}", "npm", group.get("licence", "OFL-1.1"), (fonts,))
