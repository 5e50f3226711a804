"""Timing whole processes. As a program, it runs its arguments and reports what they used."""

import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

ZOO = (sys.executable, "-m", "zoo")


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    printed: str


def run(*command: object, stdin: Path | None = None) -> Usage:
    """Through a small process, because a child's peak memory starts from its parent's."""
    with tempfile.TemporaryFile() as output, (stdin or Path(__file__)).open("rb") as source:
        wrapped = [sys.executable, "-S", __file__, *map(str, command)]
        done = subprocess.run(wrapped, stdin=source, stdout=output, stderr=subprocess.PIPE, text=True)
        if done.returncode:
            raise RuntimeError(f"{' '.join(wrapped[3:8])} failed: {done.stderr[-2000:]}")
        output.seek(0)
        return Usage(*map(float, done.stderr.split()[-3:]), output.read().decode(errors="replace"))


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def peak_megabytes(process: int | str = "self") -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]) / 1024


@contextmanager
def listening(verb: str) -> Iterator[tuple[int, int]]:
    """The process number and the port of a new `zoo serve` or `zoo demo`."""
    command = [*ZOO, verb, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as server:
        try:
            ports = (port for line in server.stderr for port in re.findall(r"Listening on \S+:(\d+) ", line))
            yield server.pid, int(next(ports))
        finally:
            server.terminate()


def row(*cells: object) -> None:
    """One row of a Markdown table, with about three digits in each number."""

    def shown(cell: object) -> str:
        if isinstance(cell, float):
            return f"{cell:,.0f}" if cell >= 100 else f"{cell:.1f}" if cell >= 10 else f"{cell:.2f}"
        return str(cell)

    print(f"| {' | '.join(map(shown, cells))} |", flush=True)


def heading(*cells: str) -> None:
    row(*cells)
    print("|---" * len(cells) + "|")


if __name__ == "__main__":
    taken = seconds(subprocess.check_call, sys.argv[1:])
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"\n{taken} {usage.ru_utime + usage.ru_stime} {usage.ru_maxrss / 1024}", file=sys.stderr)
