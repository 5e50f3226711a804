import json
import os
import subprocess
import sys

import pytest

from zoo.parallel.cpus import quotas

V1 = {"cpu/cpu.cfs_period_us": "100000\n", "cpu/cpu.cfs_quota_us": "250000\n"}
# As on a large machine, of which the process may use one CPU.
THREADS = """
import json, os
os.cpu_count = lambda: 64
import {first}
import cv2, sklearn.svm, threadpoolctl, torch, zoo.models.base
pools = [pool["num_threads"] for pool in threadpoolctl.threadpool_info()]
print(json.dumps([cv2.getNumThreads(), torch.get_num_threads(), int(os.environ["RAYON_NUM_THREADS"]), *pools]))
"""


@pytest.mark.parametrize(
    ("listing", "files", "expected"),
    [
        ("0::/", {"cpu.max": "150000 100000\n"}, [2]),
        ("0::/", {"cpu.max": "max 100000\n"}, []),
        ("0::/jobs/a:b", {"jobs/cpu.max": "10000 100000", "jobs/a:b/cpu.max": "400000 100000"}, [4, 1]),
        ("3:cpuset:/\n2:cpu,cpuacct:/docker/abc\n0::/", V1, [3]),
        ("1:cpu:/", V1 | {"cpu/cpu.cfs_quota_us": "-1\n"}, []),
        ("1:cpu:/job", {name.replace("/", "/job/"): value for name, value in V1.items()}, [3]),
        ("1:cpu:/job", {name.replace("/", "/other/"): value for name, value in V1.items()}, []),
    ],
)
def test_the_quota_of_each_enclosing_cgroup_counts(tmp_path, listing, files, expected):
    for name, content in {"proc/self/cgroup": listing, **{f"sys/fs/cgroup/{k}": v for k, v in files.items()}}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    assert list(quotas(tmp_path)) == expected


def test_a_system_without_cgroups_has_no_quota(tmp_path):
    assert list(quotas(tmp_path)) == []


@pytest.mark.parametrize("first", ["zoo.models.base", "cv2, sklearn.svm, torch"])
def test_libraries_follow_the_count_whichever_is_imported_first(first):
    variables = {name: value for name, value in os.environ.items() if "THREADS" not in name} | {"ZOO_THREADS": "1"}
    printed = subprocess.check_output([sys.executable, "-c", THREADS.format(first=first)], env=variables)
    assert set(json.loads(printed)) == {1}
