"""Lines in LMDB, as CRNN, deep-text-recognition-benchmark, PaddleOCR and MMOCR pack them."""

from collections.abc import Iterator
from pathlib import Path

from zoo.data.folders import scratch_folder
from zoo.data.options import ReadOptions
from zoo.errors import ZooError, require_extra
from zoo.parallel.progress import tracked
from zoo.samples import Sample

FILES_IN_A_FOLDER = 10_000


def read_lmdb(path: Path, options: ReadOptions) -> list[Sample]:
    """`path` is a data.mdb. Its images go to temporary files, so memory does not grow with them."""
    require_extra("train", f"Reading {path}", "lmdb")
    import lmdb

    folder, samples = scratch_folder("lmdb"), []
    try:
        for number, image, label in _records(path):
            place, file = f"{path}, sample {number}", folder / str(number // FILES_IN_A_FOLDER) / f"image-{number:09}"
            try:
                samples.append(Sample(file, label.decode(options.encoding or "utf-8").strip(), place))
            except (UnicodeError, LookupError) as error:
                raise ZooError(f"{place}: cannot read the label ({error}). Name its --encoding.") from None
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(image)
    except lmdb.Error as error:
        raise ZooError(f"Cannot read {path} as LMDB: {error}.") from None
    except OSError as error:
        raise ZooError(f"Cannot unpack {path} to {folder}: {error.strerror}. TMPDIR names another place.") from None
    return samples


def _records(path: Path) -> Iterator[tuple[int, bytes, bytes]]:
    import lmdb

    with lmdb.open(str(path), subdir=False, readonly=True, lock=False) as database:
        # Touching a page past the end of a mapped file would kill the process.
        if path.stat().st_size < (database.info()["last_pgno"] + 1) * database.stat()["psize"]:
            raise ZooError(f"{path} is cut short.")
        with database.begin() as records:
            if not (stated := records.get(b"num-samples") or b"").strip().isdigit():
                raise ZooError(f"{path} has no num-samples. Expected it, with image-000000001 and label-000000001.")
            count = int(stated)
            first = 0 if records.get(b"image-000000000") else 1
            for number in tracked(range(first, first + count), count, "Unpacking images"):
                image, label = records.get(b"image-%09d" % number), records.get(b"label-%09d" % number)
                if image is None or label is None:
                    raise ZooError(f"{path} states {count:,} samples, and lacks image-{number:09} or its label.")
                yield number, bytes(image), bytes(label)
