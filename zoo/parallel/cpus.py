"""How many CPUs this process may really use, and holding the libraries' own threads to that."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath


@cache
def cpu_count() -> int:
    """The CPUs that this process may really use, or ZOO_THREADS."""
    if (asked := os.environ.get("ZOO_THREADS", "")).isdecimal():
        return max(1, int(asked))
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([allowed, *quotas(Path("/"))])


def quotas(root: Path) -> Iterator[int]:
    """The CPU quota, rounded up, of each cgroup that holds this process. A parent's binds its children too.

    loky and joblib read only the topmost group, so they miss the quotas of systemd and Slurm.
    """
    listing = root / "proc/self/cgroup"
    for line in listing.read_text(errors="surrogateescape").splitlines() if listing.exists() else ():
        _, controllers, path = line.split(":", 2)
        if not controllers:
            mount, files = "", ["cpu.max"]
        elif "cpu" in controllers.split(","):  # Version 1.
            mount, files = "cpu", ["cpu.cfs_quota_us", "cpu.cfs_period_us"]
        else:
            continue
        # A container may list the host's path and have its own group mounted at the top.
        group = PurePosixPath(path.lstrip("/"))
        for folder in (root / "sys/fs/cgroup" / mount / level for level in (group, *group.parents)):
            with suppress(OSError, ValueError):  # No quota: the file is missing or says "max".
                quota, period = (int(word) for name in files for word in (folder / name).read_text().split())
                if quota > 0:
                    yield math.ceil(quota / period)


def limit_libraries() -> None:
    """Most libraries count the machine's CPUs, whatever the quota. A variable that the user has set stands."""
    count = cpu_count()
    if count >= (os.cpu_count() or 1):
        return

    def claim(variable: str) -> bool:
        """The variable is for a library that has yet to load, and for child processes."""
        if free := variable not in os.environ:
            os.environ[variable] = str(count)
        return free

    claim("RAYON_NUM_THREADS")  # tokenizers
    if claim("OPENCV_FOR_THREADS_NUM") and (cv2 := sys.modules.get("cv2")):
        cv2.setNumThreads(min(count, cv2.getNumThreads()))
    if claim("OMP_NUM_THREADS") and "numpy" in sys.modules:  # BLAS, PyTorch and scikit-learn
        from threadpoolctl import ThreadpoolController

        if torch := sys.modules.get("torch"):
            torch.set_num_threads(min(count, torch.get_num_threads()))
        for library in ThreadpoolController().lib_controllers:
            library.set_num_threads(min(count, library.num_threads))
