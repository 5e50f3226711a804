"""Reads a list of pages with one engine, in a process of its own, and prints the texts, seconds and peak memory.

It imports only the engine, so it also runs in the peers' environment.
"""

import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from processes import peak_megabytes

Reader = Callable[[list[str]], list[str]]


def ours(name: str) -> Reader:
    import zoo

    model = zoo.load(name, device="cpu")
    return lambda pages: [document.text for document in model.stream(pages)]


def rapidocr(lines: bool) -> Reader:
    os.environ["CI"] = "true"  # OpenVINO's telemetry stays off where this is set.
    from rapidocr import EngineType, RapidOCR

    settings = {f"{stage}.engine_type": EngineType.OPENVINO for stage in ("Det", "Cls", "Rec")}
    engine = RapidOCR(params=settings | {"Global.log_level": "error"})
    stages = {"use_det": False, "use_cls": False} if lines else {}
    return lambda pages: ["\n".join(engine(page, **stages).txts or ()) for page in pages]


def tesseract(languages: str, lines: bool) -> Reader:
    def read(page: str) -> str:
        command = ["tesseract", page, "-", "-l", languages, *(["--psm", "7"] if lines else [])]
        one_thread = os.environ | {"OMP_THREAD_LIMIT": "1"}
        return subprocess.run(command, env=one_thread, capture_output=True, check=True, encoding="utf-8").stdout

    # One single-threaded process a core is its fastest way through many pages.
    return lambda pages: list(ThreadPoolExecutor(len(os.sched_getaffinity(0))).map(read, pages))


def main() -> None:
    cold, lines = "--cold" in sys.argv, "--lines" in sys.argv
    engine, languages, *pages = (argument for argument in sys.argv[1:] if argument not in ("--cold", "--lines"))
    peers = {"rapidocr": partial(rapidocr, lines), "tesseract": partial(tesseract, languages, lines)}
    read = peers[engine]() if engine in peers else ours(engine)
    if engine != "tesseract" and not cold:  # Tesseract has nothing to warm: each page is a new process.
        read(pages[:1])
    started = time.perf_counter()
    texts = read(pages)
    seconds = time.perf_counter() - started
    megabytes = max(peak_megabytes(), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
    print(json.dumps({"texts": texts, "seconds": seconds, "megabytes": megabytes}))


if __name__ == "__main__":
    main()
