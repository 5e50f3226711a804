"""What `zoo predict ocr --ray` costs on one machine, beside one process: the figures that size a large job.

python benchmarks/cluster.py FOLDER_OF_PAGES
"""

import argparse
import json
import pickle
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

import zoo
from zoo.cli.printing import json_line


def run(pages: Path, *options: str) -> dict[str, float]:
    """The rate is taken after the first quarter of the results, when every worker has started."""
    command = [sys.executable, "-m", "zoo", "predict", "ocr", pages, "--device", "cpu", "--format", "json", *options]
    started, arrivals, size, memory = time.perf_counter(), [], 0, {}
    count = len(list(pages.iterdir()))
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as driver:
        for row in driver.stdout:
            arrivals.append((time.perf_counter(), sum(driver.cpu_times()[:2])))
            size += len(row)
            if len(arrivals) == count * 3 // 4:
                memory = megabytes(driver)
    # Results come a task at a time, so the span runs from the end of one pair of tasks to the end.
    first = count // 64 * 16 - 1
    seconds, cpu = (end - start for start, end in zip(arrivals[first], arrivals[-1], strict=True))
    return {
        "pages": len(arrivals),
        "seconds": time.perf_counter() - started,
        "first result, seconds": arrivals[0][0] - started,
        "pages a second": (count - 1 - first) / seconds,
        "driver's CPU, ms a page": 1000 * cpu / (count - 1 - first),
        "JSON, kB a page": size / count / 1000,
        **memory,
    }


def megabytes(driver: psutil.Process) -> dict[str, float]:
    figures = {"driver, MB": driver.memory_info().rss / 1e6, "largest worker, MB": 0.0, "rest of Ray, MB": 0.0}
    for child in driver.children(recursive=True):
        with suppress(psutil.Error):
            if "MapWorker" in " ".join(child.cmdline()):
                figures["largest worker, MB"] = max(figures["largest worker, MB"], child.memory_info().rss / 1e6)
            else:
                figures["rest of Ray, MB"] += child.memory_full_info().uss / 1e6
    return figures


def driver_limit(folder: Path, page: Path, count: int) -> dict[str, float]:
    """Empty files cost a worker next to nothing, which leaves what Ray and the driver spend on each input."""
    for number in range(count):
        (folder / f"{number:020}.png").touch()
    command = [sys.executable, "-m", "zoo", "predict", "ocr", folder, "--device", "cpu", "--ray"]
    with psutil.Popen(command, stderr=subprocess.PIPE) as driver:
        spent = [sum(driver.cpu_times()[:2]) for line in driver.stderr if line.startswith(b"error:")]
    sent = pickle.dumps(zoo.load("ocr", device="cpu").predict(page))
    started = time.process_time()
    for _ in range(200):
        [json_line(row) for row in pickle.loads(sent).rows()]
    return {
        "driver's CPU for scheduling, ms an input": 1000 * (spent[-1] - spent[0]) / len(spent),
        "driver's CPU for unpacking and JSON, ms a page": 1000 * (time.process_time() - started) / 200,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path)
    parser.add_argument("--count", type=int, default=192, help="The pages are repeated to make this many.")
    arguments = parser.parse_args()
    found = sorted(path.resolve() for path in arguments.pages.iterdir() if path.suffix in (".png", ".jpg"))
    typical = sorted(found, key=lambda path: path.stat().st_size)[len(found) // 2]
    with TemporaryDirectory() as corpus, TemporaryDirectory() as empty:
        for number in range(arguments.count):
            page = found[number % len(found)]
            Path(corpus, f"{number:06}{page.suffix}").write_bytes(page.read_bytes())
        figures = {
            "one process": run(Path(corpus)),
            "--ray": run(Path(corpus), "--ray"),
            "limit": driver_limit(Path(empty), typical, 4000),
        }
    print(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
