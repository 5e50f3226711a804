"""`zoo predict --ray` on a real Ray."""

import ipaddress
import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

import zoo
from zoo.cluster.worker import DEATHS

HOST_A_CLUSTER = """
import json, os, sys
from zoo.cluster.connection import connected
with connected("local"):
    import ray
    settings = {name: value for name, value in os.environ.items() if name.startswith("RAY_")}
    print(json.dumps([ray.get_runtime_context().gcs_address, settings]), file=sys.__stdout__, flush=True)
    sys.stdin.read()
"""
IN_ROUNDS_OF_THREE = "import zoo.cli, zoo.cluster.predicting as predicting; predicting.MAX_ROUND = 3; zoo.cli.main()"


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    return os.environ | {
        "PYTHONPATH": str(Path(__file__).with_name("hazards")),
        "PYTHONDONTWRITEBYTECODE": "1",
        "HAZARD_NOTES": str(tmp_path_factory.mktemp("notes")),
        "HOME": str(tmp_path_factory.mktemp("home")),
        "ZOO_THREADS": "2",
    }


@pytest.fixture(scope="module")
def office(tmp_path_factory, typeset):
    folder = tmp_path_factory.mktemp("office")
    (folder / "扫描").mkdir()
    pages = [typeset([(20, 20, f"Invoice {number}07"), (20, 70, "合计金额")], (300, 130)) for number in range(18)]
    names = ["always fatal", "once fatal", *"abcdefghpqrstuvw"]
    for name, page in zip(names, pages, strict=True):
        page.save(folder / "扫描" / f"{name}.png")
    pages[0].save(folder / "扫描" / "long.pdf", save_all=True, append_images=pages[1:3])
    (folder / "扫描" / "broken.png").write_text("not an image")
    zoo.load("crnn", device="cpu").save(folder / "mine.safetensors")
    return folder


def run_watched(command, **options):
    """The exit code, the addresses that it and its descendants listened on, and those descendants."""
    listening, family = set(), set()
    with psutil.Popen(command, **options) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family.update(children := process.children(recursive=True))
                sockets = [each for member in (process, *children) for each in member.net_connections()]
                listening.update(each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN)
            time.sleep(1)
        return process.wait(), listening, family


def test_a_local_ray_gives_one_process_s_results_despite_bad_files_and_dead_workers(cli, office, environment, tmp_path):
    arguments = ["ocr", "--format", "json", "--words", "--device", "cpu", "--set", "recognizer=mine.safetensors"]
    alone = cli("predict", *arguments, "扫描", cwd=office)
    results = tmp_path / "results.jsonl"
    arguments += ["--out", results, "--resume"]
    cli("predict", *arguments, json.loads(alone.stdout.partition("\n")[0])["source"], cwd=office)
    with (tmp_path / "out").open("w") as out, (tmp_path / "err").open("w") as err:
        command = [sys.executable, "-m", "zoo", "predict", *arguments, "--ray", "扫描"]
        code, listening, family = run_watched(command, cwd=office, env=environment, stdout=out, stderr=err)

    expected = [row for row in alone.stdout.splitlines() if "always fatal" not in row]
    assert len(expected) == 20
    assert results.read_text("utf-8").splitlines() == expected
    assert not (tmp_path / "out").read_text("utf-8")
    assert "1 of 20 inputs are done already" in (tmp_path / "err").read_text("utf-8")
    assert code == alone.returncode == 1
    fatal, broken = (line for line in (tmp_path / "err").read_text("utf-8").splitlines() if line.startswith("error:"))
    assert "always fatal.png: each worker that opened it died" in fatal
    assert broken == alone.stderr.strip()
    deaths = {notes.name: len(notes.read_text().splitlines()) for notes in Path(environment["HAZARD_NOTES"]).iterdir()}
    assert deaths == {"once": 1, "always": DEATHS + 1}  # And no note of a call to another machine.

    assert listening
    assert all(ipaddress.ip_address(address.removeprefix("::ffff:")).is_loopback for address in listening)
    assert not list(Path(environment["HOME"]).iterdir())
    assert not psutil.wait_procs(family, timeout=30)[1]


def test_a_running_cluster_reads_piped_text_in_rounds(cli, environment):
    texts = {"input": "A fine film.\n\nDull, and far too long.\n这部电影的节奏实在太慢了，看到一半就睡着了\n"}

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOST_A_CLUSTER], env=environment, **pipes) as host:
        address, settings = json.loads(host.stdout.readline())
        joined = {"env": environment | settings}
        command = [sys.executable, "-c", IN_ROUNDS_OF_THREE, "predict", "textcnn", "--ray", address, "-"]
        piped = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **texts, **joined)

    alone = cli("predict", "textcnn", "-", **texts)
    assert "guesses" in alone.stderr and piped.stderr.count("guesses") == 1
    assert piped.stderr.count("Ray: ") == 2
    assert (piped.stdout, piped.returncode) == (alone.stdout, alone.returncode)
