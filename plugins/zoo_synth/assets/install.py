"""Build the asset folder: fonts/<style>/, text/<language>/<kind>.txt, unknown/, photos/ and CREDITS.txt."""

import io
import random
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.metadata import version
from itertools import accumulate, islice
from pathlib import Path

from PIL import Image
from rich.console import Console
from rich.progress import track

from zoo import ZooError
from zoo.files import write_atomically
from zoo.parallel import cpu_count

from .archives import matches, read_files
from .cleaning import clean
from .faces import install_face
from .fetch import Download, fetch
from .invented import invented_text
from .manifest import Fonts, Package, Text
from .readers import READERS

# A worker on a Chinese font collection holds about a gigabyte.
_MOST_WORKERS = 4
_PHOTO_SIZE = (1280, 1280)


def install(packages: Sequence[Package], out: Path, cache: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    console = Console(stderr=True)
    with console.status(f"Fetching {len(packages)} packages"):
        downloads = fetch(packages, cache)
    texts: defaultdict[str, list[str]] = defaultdict(list)
    with ProcessPoolExecutor(min(_MOST_WORKERS, cpu_count())) as pool:
        results = pool.map(partial(install_package, out=out), downloads)
        for result in track(results, "Building", total=len(downloads), console=console):
            for into, items in result:
                texts[into] += items
    for into, items in invented_text():
        texts[into] += clean(items, into)
    for into, items in texts.items():
        _write_text(out, into, items)
    rows = sorted(f"{d.package.name} ({d.package.source})\t{d.version}\t{d.package.licence}" for d in downloads)
    _write_lines(out / "CREDITS.txt", ["package\tversion\tlicence", *rows, f"Faker (pip)\t{version('faker')}\tMIT"])


def install_package(download: Download, out: Path) -> list[tuple[str, list[str]]]:
    """Write the package's fonts, and return its text, which is pooled with other packages'."""
    package = download.package
    patterns = [*package.unknown, *package.photos, *(pattern for text in package.text for pattern in text.files)]
    patterns += [name for fonts in package.fonts for file in fonts.files for name in [file, *_subsets(file, fonts)]]
    files = read_files(download.path, patterns)

    def select(wanted: Sequence[str]) -> dict[str, bytes]:
        if found := {name: data for name, data in files.items() if matches(name, wanted)}:
            return found
        raise ZooError(f"{package.name} {download.version} has no file like {', '.join(wanted)}")

    for fonts in package.fonts:
        for name, data in select(fonts.files).items():
            subsets = [files[other] for other in _subsets(name, fonts) if other in files]
            install_face(name, data, fonts, out / "fonts", subsets)
    for name, data in (select(package.unknown) if package.unknown else {}).items():
        write_atomically(out / "unknown" / Path(name).name, data)  # Whole, since shaping needs all its tables.
    for name, data in (select(package.photos) if package.photos else {}).items():
        _install_photo(data, out / "photos" / f"{zlib.crc32(name.encode()):08x}.jpg")
    return [(text.into, _excerpt(select(text.files).values(), text)) for text in package.text]


def _install_photo(data: bytes, path: Path) -> None:
    if not path.exists():
        photo, file = Image.open(io.BytesIO(data)), io.BytesIO()
        photo.thumbnail(_PHOTO_SIZE)
        photo.convert("L").save(file, "JPEG", quality=85)
        write_atomically(path, file.getvalue())


def _subsets(latin: str, fonts: Fonts) -> list[str]:
    return [f"-{subset}-".join(latin.rsplit("-latin-", 1)) for subset in fonts.subsets]


def _excerpt(files: Iterable[bytes], text: Text) -> list[str]:
    raw = (item for data in files for item in READERS[text.reader](data))
    items = list(dict.fromkeys(islice(clean(raw, text.into), text.first)))
    if text.kilobytes is None:
        return items
    random.Random(0).shuffle(items)
    sizes = accumulate(len(item.encode()) + 1 for item in items)
    return [item for item, size in zip(items, sizes, strict=True) if size <= 1000 * text.kilobytes]


def _write_text(out: Path, into: str, items: list[str]) -> None:
    items = list(dict.fromkeys(items))
    # Frequency lists keep their order; elsewhere any slice of a file should be a fair sample.
    if into == "eu/words" or not into.endswith("/words"):
        random.Random(0).shuffle(items)
    _write_lines(out / "text" / f"{into}.txt", items)


def _write_lines(path: Path, lines: list[str]) -> None:
    write_atomically(path, "".join(f"{line}\n" for line in lines).encode())
