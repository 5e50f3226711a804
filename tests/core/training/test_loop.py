import errno
import os
import subprocess
import sys
import time

import numpy as np
import pytest
import torch

import zoo
from zoo.drawing import FONT_FILE
from zoo.training import loop
from zoo.training.optimizers import learning_rate
from zoo.training.settings import Settings
from zoo.weights import read_weights

TINY = {"device": "cpu", "pretrained": False, "channels": (4, 8, 8, 8, 16, 16), "hidden": 8}
TINY_OPTIONS = ["--device", "cpu", "--from-scratch", "--set", "channels=[4,8,8,8,16,16]", "--set", "hidden=8"]
QUICK = {"epochs": 3, "batch_size": 4, "graph": False}


@pytest.fixture(scope="module")
def digits():
    return zoo.load("synth-lines", characters="012", length=2, fonts=FONT_FILE, wear="none")


@pytest.fixture(scope="module")
def samples(digits):
    return digits.samples(24)


def assert_same_end(first, second):
    np.testing.assert_equal(*(read_weights(run / "last.safetensors").tensors for run in (first, second)))


def fail_at(model, step, error):
    loss, steps = model.loss, iter(range(step))

    def failing(network, batch):
        if next(steps, None) is None:
            raise error
        return loss(network, batch)

    model.loss = failing
    return model


@pytest.mark.parametrize("optimizer", ["muon", "adamw", "sgd"])
def test_a_run_stopped_within_an_epoch_resumes_exactly(samples, tmp_path, monkeypatch, optimizer):
    whole = zoo.load("crnn", **TINY).train(samples, out=tmp_path / "whole", optimizer=optimizer, **QUICK)
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        fail_at(zoo.load("crnn", **TINY), 9, KeyboardInterrupt).train(
            samples, out=tmp_path / "cut", optimizer=optimizer, **QUICK
        )
    resumed = zoo.load("crnn", **TINY).train(samples, out=tmp_path / "cut", resume=True)
    assert_same_end(tmp_path / "whole", tmp_path / "cut")
    assert [row["loss"] for row in resumed.history] == [row["loss"] for row in whole.history]


def test_the_number_of_workers_changes_nothing(digits, tmp_path, cli):
    # In a process of its own: loaders forked from a test worker would share its pipes.
    arguments = ["train", "crnn", "synth-words", "--val", digits.generate(24, tmp_path / "val"), *TINY_OPTIONS]
    arguments += [f"--set={key}={value}" for key, value in (QUICK | {"count": 32}).items()]
    for workers in (0, 2):
        assert cli(*arguments, "--set", f"workers={workers}", "--out", tmp_path / str(workers)).returncode == 0
    assert_same_end(tmp_path / "0", tmp_path / "2")


def test_a_killed_command_leaves_a_checkpoint_that_resumes(digits, tmp_path, cli):
    data, run = digits.generate(24, tmp_path / "数据 1"), tmp_path / "run"
    arguments = ["train", "crnn", data, "--out", run, "--epochs", "40", "--set", "optimizer=adamw", *TINY_OPTIONS]
    with subprocess.Popen([sys.executable, "-m", "zoo", *arguments], stderr=subprocess.DEVNULL) as process:
        while not (run / "best.safetensors").exists() and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    assert not read_weights(run / "last.safetensors").training["state"]["finished"]
    assert "--resume" in cli(*arguments).stderr
    assert "epoch 40" in cli(*arguments, "--resume").stderr
    assert zoo.load(run, device="cpu").backend.startswith("onnxruntime")
    assert any((run / "tensorboard").iterdir())


def test_a_full_disk_keeps_the_last_checkpoint(samples, tmp_path, monkeypatch):
    writes = iter(range(4))

    def fsync(descriptor):
        if next(writes, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(zoo.ZooError, match="No space left"):
        patch.setattr(os, "fsync", fsync)
        zoo.load("crnn", **TINY).train(samples, out=tmp_path, **QUICK)
    assert not list(tmp_path.glob(".*"))
    assert len(zoo.load("crnn", **TINY).train(samples, out=tmp_path, resume=True, **QUICK).history) == 3


def test_other_files_and_other_runs_are_left_alone(samples, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for resume in (False, True):
        with pytest.raises(zoo.ZooError, match="already holds files"):
            zoo.load("crnn", **TINY).train(samples, out=tmp_path, resume=resume, **QUICK)
    zoo.load("crnn", **TINY).train(samples, out=tmp_path / "run", **QUICK)
    with pytest.raises(zoo.ZooError, match="that run had seed 0"):
        zoo.load("crnn", **TINY).train(samples, out=tmp_path / "run", resume=True, seed=1)


def test_harmful_training_stops_early_and_keeps_the_starting_weights():
    pages = zoo.load("synth-pages", width=256, height=256, layout="prose", wear="none", fonts=FONT_FILE).samples(6)
    model = zoo.load("db", device="cpu", crop=64)
    report = model.train(
        pages[:4], val=pages[4:], epochs=9, patience=2, learning_rate=0.5, schedule="constant", graph=False
    )
    assert (report.best_epoch, len(report.history)) == (0, 2)
    assert report.metrics == report.before
    np.testing.assert_equal(model.to_weights(graph=False).tensors, zoo.load("db").to_weights().tensors)


def test_accumulation_takes_fewer_steps_over_the_same_samples(digits, samples, tmp_path):
    report = zoo.load("crnn", **TINY).train(digits, val=samples, count=32, accumulate=4, out=tmp_path, **QUICK)
    assert (report.samples_seen, read_weights(tmp_path / "last.safetensors").training["state"]["step"]) == (96, 6)


def test_schedules():
    one_cycle, plateau = Settings(learning_rate=1, warmup=0.2), Settings(learning_rate=1, schedule="plateau")
    assert [learning_rate(one_cycle, progress, 0) for progress in (0.1, 0.2, 0.6)] == pytest.approx([0.5, 1, 0.5])
    assert [learning_rate(plateau, 0.5, stalls) for stalls in (0, 2)] == pytest.approx([1, 0.09])


def test_the_advice_on_running_out_of_memory_can_be_followed(samples, tmp_path):
    full = torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB")
    with pytest.raises(zoo.ZooError, match=r"out of memory.* --set batch_size=2 --set accumulate=2 --resume\.$"):
        fail_at(zoo.load("crnn", **TINY), 9, full).train(samples, out=tmp_path, **QUICK)
    with pytest.raises(zoo.ZooError, match="batch_size × accumulate × processes 4 and this one has 2"):
        zoo.load("crnn", **TINY).train(samples, out=tmp_path, resume=True, batch_size=2)
    report = zoo.load("crnn", **TINY).train(samples, out=tmp_path, resume=True, batch_size=2, accumulate=2)
    assert (len(report.history), report.samples_seen) == (3, 72)


@pytest.mark.parametrize(
    ("batch_size", "advice"),
    [(64, "batch_size=11 --set accumulate=2 --resume"), (5, "accumulate=2 and a new --out"), (1, "Free the card")],
)
def test_the_advice_fits_the_batch_that_was_really_used(samples, tmp_path, batch_size, advice):
    with pytest.raises(zoo.ZooError, match=advice):
        fail_at(zoo.load("crnn", **TINY), 0, torch.OutOfMemoryError()).train(
            samples, out=tmp_path, batch_size=batch_size
        )
