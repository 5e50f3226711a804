"""Writing files so that a crash, a full disk or a second run never leaves half of one."""

import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath
from typing import Any

from zoo.errors import ZooError

__all__ = ["claim_folder", "write_atomically"]

PARTIAL = ".partial"
#: A name may have 255 bytes, and a character takes up to four.
KEPT_CHARACTERS = 50


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ZooError(f"Cannot write {path}: {error.strerror or error}.") from None


def hidden_beside(path: Path, ending: str) -> Path:
    """The name of a hidden file that belongs to `path`."""
    name = path.name
    if len(name) > KEPT_CHARACTERS:
        name = f"{name[:KEPT_CHARACTERS]}{zlib.crc32(os.fsencode(name)):08x}"
    return path.parent / f".{name}{ending}"


def without_folders(value: Any) -> Any:
    """For JSON values that may be shared: each absolute path as its name alone, since folders tell of the user."""
    if isinstance(value, dict):
        return {key: without_folders(member) for key, member in value.items()}
    if isinstance(value, list):
        return [without_folders(member) for member in value]
    if isinstance(value, str):
        path = PureWindowsPath(value)  # It takes either kind of slash.
        if path.root and len(path.parts) > (1 if path.drive else 2):  # "/0123" may be an allowlist.
            return path.name
    return value


def write_atomically(path: Path, content: bytes | Iterable[bytes], *, replace: bool = True) -> None:
    """Write all of `content` or leave `path` as it was. Missing folders are made."""
    partial = hidden_beside(path, f".{os.getpid()}{PARTIAL}")
    with writing(path):
        if path.is_dir():
            raise ZooError(f"Cannot write {path}: it is a folder. Name a file.")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.writelines([content] if isinstance(content, bytes) else content)
                file.flush()
                os.fsync(file.fileno())
            if not replace and path.exists():
                raise ZooError(f"Cannot write {path}: another file has taken that name.")
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def append_lines(path: Path, content: bytes | Iterable[bytes]) -> None:
    """Add all of `content`, on a line of its own, or none of it."""
    with writing(path), path.open("a+b", buffering=0) as file:
        start = b""
        if size := file.seek(0, os.SEEK_END):
            file.seek(-1, os.SEEK_END)
            start = b"\n" * (file.read(1) != b"\n")  # Editors drop the last newline.
        try:
            for piece in filter(None, [content] if isinstance(content, bytes) else content):
                rest, start = start + piece, b""
                while rest:
                    rest = rest[file.write(rest) :]
        except BaseException:
            file.truncate(size)
            raise


@contextmanager
def locked(path: Path, lock_file: Path | None = None) -> Iterator[None]:
    """Keep other runs from `path`. The system frees the lock of a process that is killed."""
    from filelock import FileLock, Timeout

    lock_file = lock_file or hidden_beside(path, ".lock")
    lock = FileLock(lock_file, blocking=False)
    with writing(path):
        try:
            lock.acquire()
        except Timeout:
            raise ZooError(f"Another run is writing {path}. Wait for it to end, or name another.") from None
    try:
        yield
    finally:
        with suppress(OSError):  # Windows refuses, and there the release removes it.
            lock_file.unlink()
        lock.release()


@contextmanager
def locked_folder(folder: Path) -> Iterator[None]:
    """The lock lies inside, since the folder's parent may be read-only."""
    is_new = not os.path.lexists(folder)
    _listed(folder)
    try:
        with locked(folder, folder / ".lock"):
            yield
    finally:
        if is_new:
            with suppress(OSError):  # A run that wrote nothing leaves nothing.
                folder.rmdir()


def claim_folder(folder: Path, advice: str = "") -> None:
    """Create `folder`, or accept it if it is empty, so that no earlier work is overwritten."""
    if holds_files(folder):
        raise ZooError(f"{folder} already holds files. Name a new or empty folder{advice}.")


def holds_files(folder: Path) -> bool:
    return any(not name.startswith(".") for name in _listed(folder))


def _listed(folder: Path) -> list[str]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return [path.name for path in folder.iterdir()]
    except OSError as error:
        raise ZooError(f"Cannot use {folder} as a folder: {error.strerror}.") from None
