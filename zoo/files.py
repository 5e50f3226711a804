"""Writing files so that a crash or a full disk never leaves half of one."""

import os
from pathlib import Path

from zoo.errors import ZooError

PARTIAL = ".partial"


def write_atomically(path: Path, content: bytes) -> None:
    if path.is_dir():
        raise ZooError(f"Cannot write {path}: it is a folder. Name a file.")
    partial = path.with_name(f".{path.name}.{os.getpid()}{PARTIAL}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise ZooError(f"Cannot write {path}: {error.strerror}.") from None


def claim_folder(folder: Path, advice: str = "") -> None:
    """Create `folder`, or accept it if it is empty, so that no earlier work is overwritten."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        occupied = any(not path.name.startswith(".") for path in folder.iterdir())
    except OSError as error:
        raise ZooError(f"Cannot use {folder} as a folder: {error.strerror}.") from None
    if occupied:
        raise ZooError(f"{folder} already holds files. Name a new or empty folder{advice}.")
