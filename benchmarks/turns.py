"""A one-line request to `zoo serve`, alone and beside long documents.

python benchmarks/turns.py FOLDER_OF_PAGES
"""

import argparse
import io
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import httpx
from PIL import Image, ImageDraw
from processes import heading, listening, row, seconds

from zoo.data.folders import files_in
from zoo.drawing import font
from zoo.images import SUFFIXES

#: Between short requests, so that each meets the documents at another moment.
PAUSE_SECONDS = 0.1


def one_line() -> bytes:
    image, file = Image.new("L", (640, 48), 255), io.BytesIO()
    ImageDraw.Draw(image).text((12, 6), "Order 2027-0142 left the warehouse on 2 January.", 0, font(24))
    image.save(file, "PNG")
    return file.getvalue()


def long_scan(folder: Path, pages: int) -> bytes:
    first, *others = islice(cycle(map(Image.open, files_in(folder, SUFFIXES))), pages)
    first.save(file := io.BytesIO(), "PDF", save_all=True, append_images=others, resolution=300)
    return file.getvalue()


def short_requests(client: httpx.Client, url: str, count: int) -> list[float]:
    line, taken = one_line(), []
    for _ in range(count):
        time.sleep(PAUSE_SECONDS)
        taken.append(1000 * seconds(lambda: client.post(url, files={"file": line}).raise_for_status()))
    return taken


def beside_documents(
    client: httpx.Client, url: str, scan: bytes, documents: int, count: int
) -> tuple[list[float], float]:
    """The short requests' times, and the documents' pages a second meanwhile. They are abandoned at the end."""
    pages, finished = [0] * documents, threading.Event()

    def read(number: int) -> None:
        with client.stream("POST", url, params={"stream": True}, files={"file": scan}) as answer:
            for _ in answer.raise_for_status().iter_lines():
                pages[number] += 1
                if finished.is_set():
                    return
        raise SystemExit("A document ended before the short requests did. Give more --pages.")

    with ThreadPoolExecutor(documents) as pool:
        readers = [pool.submit(read, number) for number in range(documents)]
        try:
            while not (all(pages) or any(reader.done() for reader in readers)):
                time.sleep(PAUSE_SECONDS)
            start, before = time.perf_counter(), sum(pages)
            taken = short_requests(client, url, count)
            speed = (sum(pages) - before) / (time.perf_counter() - start)
        finally:
            finished.set()
        for reader in readers:
            reader.result()
    return taken, speed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="ocr")
    parser.add_argument("--documents", type=int, default=3)
    parser.add_argument("--pages", type=int, default=150, help="of each document")
    parser.add_argument("--requests", type=int, default=100)
    options = parser.parse_args()

    scan = long_scan(options.folder, options.pages)
    with listening("serve") as (_, port), httpx.Client(timeout=300, trust_env=False) as client:
        url = f"http://127.0.0.1:{port}/predict/{options.model}"
        short_requests(client, url, 3)
        idle = short_requests(client, url, options.requests)
        busy, speed = beside_documents(client, url, scan, options.documents, options.requests)
    heading("the server", "median, ms", "95th percentile, ms", "median, times idle", "documents' pages a second")
    for name, taken, pages in (("idle", idle, ""), (f"reading {options.documents} documents", busy, speed)):
        median = statistics.median(taken)
        row(name, median, statistics.quantiles(taken, n=20)[-1], median / statistics.median(idle), pages)


if __name__ == "__main__":
    main()
