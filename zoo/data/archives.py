"""Data that comes as a zip archive."""

import zipfile
import zlib
from pathlib import Path

from zoo.data.folders import is_clutter, scratch_folder
from zoo.data.text_files import encoding_of
from zoo.errors import ZooError

UTF8_NAME = 0x800
USUAL_ENCODINGS, OTHER_ENCODINGS = ("utf-8", "gb18030", "cp850"), ("big5hkscs", "cp932", "cp949", "cp866")
MAX_UNPACKED_BYTES = 20 * 2**30


def unpacked(path: Path) -> Path:
    """`path` itself or, for a zip archive, a temporary folder of its contents."""
    if path.suffix.lower() != ".zip":
        return path
    folder = scratch_folder(path.stem)
    try:
        with zipfile.ZipFile(path) as archive:
            # Windows writes names in its own code page and macOS in UTF-8, and neither says so.
            unmarked = [member.orig_filename for member in archive.infolist() if not member.flag_bits & UTF8_NAME]
        foreign = {part for name in unmarked for part in name.split("/") if not part.isascii()}
        if not (encoding := encoding_of("\n".join(sorted(foreign)).encode("cp437"), USUAL_ENCODINGS, OTHER_ENCODINGS)):
            raise ZooError(f"Cannot tell the encoding of the file names in {path}. Unpack it first.")
        with zipfile.ZipFile(path, metadata_encoding=encoding) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ZooError(f"{path} unpacks to over {MAX_UNPACKED_BYTES >> 30} GiB, the limit. Unpack it first.")
            for member in archive.infolist():
                member.filename = member.filename.replace("\\", "/")  # As older PowerShell writes them.
            archive.extractall(folder, archive.infolist())
    except (OSError, zipfile.BadZipFile, RuntimeError, zlib.error, EOFError) as error:
        raise ZooError(f"Cannot unpack {path}: {error}.") from None
    contents = [child for child in folder.iterdir() if not is_clutter(Path(child.name))]
    return contents[0] if len(contents) == 1 and contents[0].is_dir() else folder
