"""The typed form of manifest.yaml."""

from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Literal

import yaml

from ..alphabet import Repertoire

Source = Literal["apt", "npm", "pip"]
#: The files beside a web font's Latin one that hold its other letters.
_SUBSETS = ("latin-ext", "vietnamese", "cyrillic", "greek")


@dataclass(frozen=True)
class Fonts:
    """Some of a package's font files. manifest.yaml explains the fields."""

    files: list[str]
    style: str
    family: str | None = None
    index: int = 0
    square: Repertoire = "none"
    caps: bool = False
    without: str = ""
    only: str = ""
    subsets: tuple[str, ...] = ()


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
    #: Patterns of fonts for scripts outside the alphabet, and of photographs.
    unknown: tuple[str, ...] = ()
    photos: tuple[str, ...] = ()


def read_manifest() -> Any:
    return yaml.safe_load(files(__package__).joinpath("manifest.yaml").read_text("utf-8"))


def load_manifest() -> list[Package]:
    data = read_manifest()
    packages = [
        Package(
            entry["package"],
            entry["source"],
            entry["licence"],
            tuple(Fonts(**fonts) for fonts in entry.get("fonts", ())),
            tuple(each for text in entry.get("text", ()) for each in _in_each_language(**text)),
            tuple(entry.get("unknown", ())),
            tuple(entry.get("photos", ())),
        )
        for entry in data["packages"]
    ]
    for group in data["fontsource"]:
        packages.extend(_fontsource(name, group) for name in group["families"].split())
    return packages


def _in_each_language(files: list[str], into: str, languages: str = "-", **fields: Any) -> list[Text]:
    names = [(pair.split("=")[0], pair.split("=")[-1]) for pair in languages.split()]
    return [Text([file.format(theirs) for file in files], into=into.format(ours), **fields) for theirs, ours in names]


def _fontsource(name: str, group: dict[str, Any]) -> Package:
    subset = "chinese-simplified" if "square" in group else "latin"
    fonts = Fonts(
        files=[f"{name}-{subset}-{face}.woff2" for face in group["faces"]],
        family=name.title().replace("-", ""),
        subsets=() if "square" in group or group.get("latin_only") else _SUBSETS,
        **{key: group[key] for key in ("style", "square", "caps", "without") if key in group},
    )
    return Package(f"@fontsource/{name}", "npm", group.get("licence", "OFL-1.1"), (fonts,))
