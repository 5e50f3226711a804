"""Download packages with their registry's own client, without installing them."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from zoo import ZooError

from .manifest import Package, Source

_COMMANDS: dict[Source, list[str]] = {
    "apt": ["apt-get", "download"],
    "npm": ["npm", "pack", "--ignore-scripts", "--loglevel=error"],
    # Wheels only: pip runs a source distribution's code even to download it.
    "pip": [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"],
}
_ARCHIVE_NAMES: dict[Source, str] = {
    "apt": r"{}_(.+)_\w+\.deb",
    "npm": r"{}-(\d+\.\d+\.\d+)\.tgz",
    "pip": r"{}-(\d[^-]*)-.+\.whl",
}
_BATCH = 25


@dataclass(frozen=True)
class Download:
    package: Package
    path: Path
    version: str


def fetch(packages: Sequence[Package], cache: Path) -> list[Download]:
    """Every package's archive, downloading those that the cache lacks."""
    missing = [package for package in packages if _cached(package, cache) is None]
    tools = {_COMMANDS[package.source][0] for package in missing}
    tools.update("dpkg-deb" for package in packages if package.source == "apt")
    if absent := sorted(tool for tool in tools if shutil.which(tool) is None):
        raise ZooError(f"the assets come from Debian, npm and PyPI packages; install {', '.join(absent)}")
    for source in _COMMANDS:
        names = [package.name for package in missing if package.source == source]
        for start in range(0, len(names), _BATCH):
            _download(source, names[start : start + _BATCH], cache / source)
    downloads = []
    for package in packages:
        if (download := _cached(package, cache)) is None:
            raise ZooError(f"{package.source} left no archive of {package.name} in {cache}")
        downloads.append(download)
    return downloads


def _cached(package: Package, cache: Path) -> Download | None:
    stem = package.name.lstrip("@").replace("/", "-")
    pattern = re.compile(_ARCHIVE_NAMES[package.source].format(re.escape(stem)))
    for path in sorted((cache / package.source).glob(f"{stem}*"), reverse=True):
        if match := pattern.fullmatch(path.name):
            return Download(package, path, unquote(match[1]))
    return None


def _download(source: Source, names: list[str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # A scratch folder keeps an interrupted download out of the cache.
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        command = [*_COMMANDS[source], *names]
        result = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
        if result.returncode:
            hint = "\nThe names are Debian 12's; has `apt-get update` been run?" if source == "apt" else ""
            raise ZooError(f"{source} could not download a package:\n{result.stderr.strip()}{hint}")
        for path in Path(scratch).iterdir():
            path.replace(folder / path.name)
