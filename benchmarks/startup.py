"""Seconds and peak memory of whole commands in new processes: the median of several runs."""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

RUNS = 7


def run_once(command: list[str]) -> tuple[float, float]:
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page")
    for arguments in (["list"], ["predict", "ocr", parser.parse_args().page]):
        runs = [run_once([str(Path(sys.executable).with_name("zoo")), *arguments]) for _ in range(RUNS)]
        seconds, megabytes = map(statistics.median, zip(*runs, strict=True))
        print(f"zoo {' '.join(arguments[:2])}: {seconds:.2f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
