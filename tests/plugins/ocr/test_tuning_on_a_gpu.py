"""A GPU never runs the CPU graph, so tuning there has to judge that graph on the CPU."""

from dataclasses import replace

import numpy as np
import pytest

import zoo
from zoo.export.graphs import export_float
from zoo.samples import PageLabel
from zoo.training import PartTrainer, Report, Training
from zoo.training.settings import Settings
from zoo.weights import Graph
from zoo_ocr import tuning as page_tuning

GPU = "cpu:0"  # PyTorch takes it for the CPU, and the models take it for a card.


@pytest.fixture(scope="module")
def ruined():
    """A graph that reads nothing, beside a network that reads well."""
    model = zoo.load("crnn", device="cpu")
    for parameter in model.network.parameters():
        parameter.data.zero_()
    return Graph(export_float(model), "int8", "")


def test_a_recogniser_does_not_keep_a_graph_that_reads_worse(ruined, typeset_line, monkeypatch):
    model = zoo.load("crnn", device="cpu", rehearsal=0)
    model.device = GPU
    lines = [zoo.Sample(np.asarray(typeset_line("Total due")), "Total due")]
    start, *_, keep_best = model.callbacks(tuning=True)
    perfect = model.validate(lines)
    monkeypatch.setattr(model, "build_graph", lambda _: model.use_graph(ruined))
    report = Report(perfect, perfect, [], 1, 0, 0, "", {}, None)
    keep_best.on_end(Training(Settings(), lines, lines), report)
    assert report.best_epoch == 0
    assert model.to_weights().graph.onnx == start.weights.graph.onnx


def test_a_pipeline_does_not_keep_a_part_whose_graph_reads_worse(ruined, typeset, monkeypatch):
    model, tuned = zoo.load("ocr", device="cpu"), zoo.load("crnn", device="cpu")
    start, tuned.device = model.parts["recognizer"], GPU
    tuned.use_graph(ruined)
    pages = [zoo.Sample(np.asarray(typeset([(30, 30, "Total due")], (300, 100))), PageLabel("Total due", None))]
    report = Report({}, None, [], 1, 0, 0, "", {}, None)
    monkeypatch.setattr(PartTrainer, "train", lambda *_: (tuned, replace(report)))
    monkeypatch.setattr(page_tuning, "LINE_HEIGHT", 0)
    assert model.train(pages, val=pages).metrics["word_f1"] == 1
    assert model.parts["recognizer"] is start
