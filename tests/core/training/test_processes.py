"""Training in two real processes, which talk by Gloo over loopback."""

import json
import os
import runpy
import socket
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
import safetensors.numpy

import zoo
from zoo.cli.commands.train import command
from zoo.runtime import devices
from zoo.training import distributed, launch
from zoo.weights import read_weights

SCRIPT = Path(__file__).with_name("shared_runs.py")
RUNS, train = map(runpy.run_path(str(SCRIPT)).get, ("RUNS", "train"))


def options():
    settings = {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo", "OMP_NUM_THREADS": "1"}
    return {"env": os.environ | settings, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def torchrun(*arguments):
    place = ["--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={free_port()}"]
    return [sys.executable, "-m", "torch.distributed.run", *place, *map(str, arguments)]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """For a run's name, each process's last weights and notes."""
    folder = tmp_path_factory.mktemp("shared")
    done = subprocess.run(torchrun(SCRIPT, folder), check=False, timeout=600, **options())
    assert done.returncode == 0, done.stderr
    return lambda run: [
        (safetensors.numpy.load_file(f"{stem}.safetensors"), json.loads(Path(f"{stem}.json").read_text()))
        for stem in (folder / f"{run}.{rank}" for rank in range(2))
    ]


@pytest.mark.parametrize("run", RUNS)
def test_they_see_different_samples_end_alike_and_one_writes(shared, run):
    (weights, notes), (other_weights, other_notes) = shared(run)
    assert notes["batches"]
    assert set(notes["batches"]).isdisjoint(other_notes["batches"])
    np.testing.assert_equal(weights, other_weights)
    assert notes["loss"] == other_notes["loss"]
    assert set(notes["writes"]) == {"best.safetensors", "last.safetensors", "report.json"}
    assert (other_notes["writes"], other_notes["out"]) == ([], None)


@pytest.mark.parametrize("run", ["crnn", "db", "gan", "textcnn"])
def test_they_match_one_process_that_accumulates_the_same_batches(shared, run):
    (weights, notes), (_, other_notes) = shared(run)
    alone, own_notes = train(run, None, accumulate=2 * RUNS[run][3].get("accumulate", 1))
    assert sorted(own_notes["batches"]) == sorted(notes["batches"] + other_notes["batches"])
    assert own_notes["loss"] == pytest.approx(notes["loss"], rel=1e-4)
    for name in notes["learnt"]:
        np.testing.assert_allclose(weights[name], alone[name], atol=1e-4, err_msg=name)


def test_without_batch_norm_they_match_one_process_with_a_batch_twice_the_size(shared):
    weights, _ = shared("plain")[0]
    alone, _ = train("plain", None, batch_size=8)
    other, _ = train("plain", None, batch_size=4)
    assert max(abs(weights[name] - alone[name]).max() for name in weights) < 1e-6
    assert max(abs(weights[name] - other[name]).max() for name in weights) > 1e-4


def test_accumulation_exchanges_gradients_once_a_step(shared):
    assert shared("crnn")[0][1]["exchanges"] == [False, True] * 4


def test_a_run_whose_second_process_is_killed_resumes_exactly(tmp_path):
    data = zoo.load("synth-hanzi").generate(60, tmp_path / "data")
    arguments = ["-m", "zoo", "train", "sigmoid", data, "--device", "cpu", "--from-scratch", "--epochs", 30]
    arguments += [f"--set={pair}" for pair in ("batch_size=4", "optimizer=adamw", "graph=false", "precision=no")]
    run = tmp_path / "cut"
    with psutil.Popen(torchrun(*arguments, "--out", run), **options()) as launcher:
        while not (run / "best.safetensors").exists() and launcher.poll() is None:
            time.sleep(0.005)
        next(child for child in launcher.children() if child.environ().get("RANK") == "1").kill()
        assert "[rank0]: Traceback" not in launcher.communicate(timeout=100)[1]
    assert not read_weights(run / "last.safetensors").training["state"]["finished"]

    resumed = subprocess.run(torchrun(*arguments, "--out", run, "--resume"), check=False, timeout=300, **options())
    assert resumed.returncode == 0, resumed.stderr
    assert (resumed.stdout.count("VALIDATION"), resumed.stderr.count("epoch 30 ")) == (1, 1)
    settings = {"batch_size": 4, "accumulate": 2, "optimizer": "adamw", "graph": False, "precision": "no"}
    zoo.load("sigmoid", device="cpu", pretrained=False).train(data, out=tmp_path / "whole", epochs=30, **settings)
    cut, whole = (read_weights(folder / "last.safetensors").tensors for folder in (run, tmp_path / "whole"))
    for name in whole:
        np.testing.assert_allclose(cut[name], whole[name], atol=1e-5)


def test_under_accelerate_a_used_folder_ends_both_with_one_message(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    launcher = [sys.executable, "-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes=2"]
    launcher += ["--main_process_ip=127.0.0.1", f"--main_process_port={free_port()}", "-m", "zoo"]
    arguments = ["train", "sigmoid", "synth-hanzi", "--device", "cpu", "--out", tmp_path]
    done = subprocess.run([*launcher, *arguments], check=False, timeout=300, **options())
    assert done.returncode == 1
    assert done.stderr.count("already holds files") == 1
    assert "]: Traceback" not in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


@pytest.fixture
def second_of_two(monkeypatch):
    for name, value in {"RANK": "1", "LOCAL_RANK": "1", "WORLD_SIZE": "2"}.items():
        monkeypatch.setenv(name, value)


def test_each_process_takes_its_own_card(second_of_two, monkeypatch):
    monkeypatch.setattr(devices, "why_no_cuda", lambda: None)
    monkeypatch.setattr(launch, "why_no_cuda", lambda: None)
    monkeypatch.setattr(devices, "why_unusable", {1: None}.__getitem__)  # It never touches another's card.
    monkeypatch.setattr(devices, "_gpu_count", lambda: 2)
    assert [launch.own_device(device) for device in ("auto", "cuda", "cpu")] == ["cuda:1", "cuda:1", "cpu"]
    with pytest.raises(zoo.ZooError, match="CUDA_VISIBLE_DEVICES"):
        launch.own_device("cuda:0")
    monkeypatch.setattr(devices, "_gpu_count", lambda: 1)
    with pytest.raises(zoo.ZooError, match="has 1 GPU"):
        launch.own_device("auto")


@pytest.mark.parametrize(("name", "message"), [("svm", "solved in one piece"), ("ocr", "trains in one process")])
def test_what_processes_cannot_share_is_refused(second_of_two, monkeypatch, tmp_path, name, message):
    monkeypatch.setattr(distributed, "process_group", lambda device: distributed.reporting_lost_peers())
    monkeypatch.setattr("signal.signal", lambda *_: None)
    with pytest.raises(zoo.ZooError, match=message):
        command(name, tmp_path / "run", "synth-hanzi", device="cpu")
    assert not (tmp_path / "run").exists()
