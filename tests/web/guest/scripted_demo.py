"""`zoo demo`, in which guest-reader gives every page the same blocks, and SIGUSR1 makes everything old.

A black page waits until the file "release" exists. The width of each page that is read is logged.
"""

import signal
import sys
import time
from pathlib import Path

import zoo_guest

import zoo.cli
from zoo.results import UNREAD, Block, Cell, Line, Page
from zoo_demo import expiry

MARKUP = "<img src=/x onerror=\"document.title='run'\"> ![a](/y) </td><script>"


def read(image):
    height, width = image.shape
    print("READ", width, file=sys.stderr, flush=True)
    while not image.any() and not Path("release").exists():
        time.sleep(0.02)
    texts = [f"Width {width}", MARKUP, UNREAD, MARKUP, "Rent", "2,5O0.00"]
    lines = [Line(text, 0.3 if "O0" in text else 0.99, box(row, width, height)) for row, text in enumerate(texts)]
    places = (0, 0, 1, 2), (1, 0, 1, 1), (1, 1, 1, 1)
    cells = [Cell(*place, line.polygon, [line]) for place, line in zip(places, lines[3:], strict=True)]
    blocks = [Block("paragraph", line.polygon, [line]) for line in lines[:3]]
    blocks[0].kind, blocks[0].level = "heading", 1
    page = Page(width, height, [])
    page.set_blocks([*blocks, Block("table", lines[3].polygon, lines[3:], cells=cells)])
    return page


def box(row, width, height):
    top, bottom = (row + 2) * height / 10, (row + 2.7) * height / 10
    return [[0.1 * width, top], [0.9 * width, top], [0.9 * width, bottom], [0.1 * width, bottom]]


if __name__ == "__main__":
    zoo_guest.Reader.predict_batch = lambda _, images: [*map(read, images)]
    zoo_guest.Reader.threads = 1
    expiry.SWEEP_SECONDS = 0.1
    signal.signal(signal.SIGUSR1, lambda *_: setattr(expiry, "KEEP_SECONDS", 0))
    zoo.cli.main()
