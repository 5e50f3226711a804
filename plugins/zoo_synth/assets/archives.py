"""Read files out of a .deb, an npm tarball or a wheel, without unpacking it to disk."""

import subprocess
import tarfile
import zipfile
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from zoo import ZooError


def matches(name: str, patterns: Sequence[str]) -> bool:
    """Whether the path ends with one of the glob patterns."""
    return any(fnmatchcase(f"/{name}", f"*/{pattern}") for pattern in patterns)


def read_files(archive: Path, patterns: Sequence[str]) -> dict[str, bytes]:
    """The regular files that match, in order of path."""
    try:
        return dict(sorted(_read(archive, patterns).items()))
    except (tarfile.TarError, zipfile.BadZipFile, EOFError) as error:
        raise ZooError(f"{archive} is damaged ({error}); delete it and run again") from error


def _read(archive: Path, patterns: Sequence[str]) -> dict[str, bytes]:
    if archive.suffix == ".whl":
        with zipfile.ZipFile(archive) as wheel:
            return {name: wheel.read(name) for name in wheel.namelist() if matches(name, patterns)}
    if archive.suffix == ".deb":
        with (
            subprocess.Popen(["dpkg-deb", "--fsys-tarfile", archive], stdout=subprocess.PIPE) as process,
            tarfile.open(fileobj=process.stdout, mode="r|") as tar,
        ):
            return _read_tar(tar, patterns)
    with tarfile.open(archive) as tar:
        return _read_tar(tar, patterns)


def _read_tar(tar: tarfile.TarFile, patterns: Sequence[str]) -> dict[str, bytes]:
    return {
        member.name: file.read()
        for member in tar
        if member.isfile() and matches(member.name, patterns) and (file := tar.extractfile(member))
    }
