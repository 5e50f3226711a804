"""Photographs for backgrounds, made small and grey."""

import io
from pathlib import Path

from PIL import Image

from zoo.files import write_atomically

_SIZE = (1280, 1280)


def install_photo(data: bytes, path: Path) -> None:
    if not path.exists():
        photo, file = Image.open(io.BytesIO(data)), io.BytesIO()
        photo.thumbnail(_SIZE)
        photo.convert("L").save(file, "JPEG", quality=85)
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, file.getvalue())
