"""What prediction does on a GPU, run by PyTorch on the CPU."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch

import zoo
from zoo.runtime.joining import JoiningRunner
from zoo.runtime.workers import workers

TEXTS = ["Invoice No. 20270102", "血糖 mmol/L 3.9 6.1", "7", "The quick brown fox jumps over the lazy dog, twice."]


def as_on_a_gpu(name, **config):
    model = zoo.load(name, device="cpu", **config)
    for part in model.parts.values() or [model]:
        part.device = "cpu:0"  # PyTorch takes it for the CPU, and the models take it for a card.
    return model


@pytest.fixture
def page(typeset):
    return typeset([(40, 40 + 60 * row, text) for row, text in enumerate(TEXTS)], (760, 300))


@pytest.fixture
def worker():
    workers().start_one()
    yield workers().idle[0]
    while workers().idle:
        workers().idle.pop().stop()


def test_packed_batches_read_as_the_graph_does(typeset_line):
    model = as_on_a_gpu("crnn")
    assert [reading.text for reading in model.predict([typeset_line(text) for text in TEXTS])] == TEXTS
    assert model.backend == "pytorch"


def test_batches_that_wait_are_joined_and_each_gets_its_own_rows():
    seen, busy, release = [], threading.Event(), threading.Event()

    def double(batch):
        seen.append(batch["x"].shape)
        busy.set()
        release.wait()
        return [2 * batch["x"]]

    runner = JoiningRunner(double)
    batches = [np.full(shape, number) for number, shape in enumerate([(1, 5), (2, 5), (1, 7), (3, 5)])]
    with ThreadPoolExecutor(4) as threads:
        answers = [threads.submit(runner, {"x": batches[0]})]
        busy.wait()
        answers += [threads.submit(runner, {"x": batch}) for batch in batches[1:]]
        while len(runner._waiting) < 3:
            os.sched_yield()
        release.set()
    assert [answer.result()[0].tolist() for answer in answers] == [(2 * batch).tolist() for batch in batches]
    assert sorted(seen) == [(1, 5), (1, 7), (5, 5)]


def run_out_of_memory(model, most_rows):
    def check(_, arguments):
        if len(arguments[0]) > most_rows:
            raise torch.OutOfMemoryError

    model.network.trunk.register_forward_pre_hook(check)


def test_a_batch_too_large_for_memory_is_split(typeset_line):
    model, texts = as_on_a_gpu("crnn"), [f"Payment of invoice {number} is due" for number in range(20, 31)]
    run_out_of_memory(model, 1)
    assert [reading.text for reading in model.predict([typeset_line(text) for text in texts])] == texts


def test_an_input_too_large_for_memory_is_named(typeset_line, tmp_path):
    model = as_on_a_gpu("crnn")
    run_out_of_memory(model, 0)
    typeset_line("word").save(tmp_path / "word.png")
    with pytest.raises(zoo.ZooError, match=r"word\.png: .* ran out of memory"):
        model.predict(tmp_path / "word.png")


def test_a_worker_reads_as_this_process_does_and_follows_changes(page, worker, monkeypatch):
    model = as_on_a_gpu("ocr")
    expected = model._read_page(np.asarray(page.convert("L")))
    monkeypatch.setattr("zoo_ocr.model.run_stages", None)  # Now only another process can read a page.
    read = model.predict(page)
    assert [line.text for line in read.lines] == TEXTS
    assert [line.polygon for line in read.lines] == [line.polygon for line in expected.lines]
    model.config = model.config.model_copy(update={"min_sureness": 1.01})
    assert not model.predict(page).lines
    assert list(workers().idle) == [worker]


def test_a_killed_worker_loses_no_page(page, worker, monkeypatch):
    monkeypatch.setattr(workers(), "_start", lambda number: None)
    worker.process.terminate()
    assert [line.text for line in as_on_a_gpu("ocr").predict(page).lines] == TEXTS


def test_a_network_edited_on_a_gpu_is_saved_without_its_old_graph():
    model = as_on_a_gpu("mnist-cnn.tiny")
    shipped = model.to_weights().graph
    with torch.no_grad():
        next(model.network.parameters()).mul_(2)
    assert model.to_weights().graph.onnx != shipped.onnx
