"""The shipped models still earn their scores. After a change of weights, `make record` records `ocr`'s anew."""

import hashlib
import json
import os
import tempfile
from pathlib import Path

import pytest

import zoo

RECORDED = Path(__file__).with_name("recorded_scores.json")
PAGES, SEED = 16, 0
#: CPUs round int8 differently, which moves a few of some thousand words.
TOLERANCE = 0.003
GENERATORS = {entry.name for entry in zoo.list_models() if entry.task == "generation"}
RECOMPUTABLE = [
    pytest.param(entry.name, data, scores, id=f"{entry.name}-{data}")
    for entry in zoo.list_models()
    for data, scores in entry.metrics.items()
    if data == "own-samples" or data in GENERATORS
]


def measure():
    evaluation = zoo.load("ocr", device="cpu").eval("synth-pages", count=PAGES, seed=SEED)
    labels = "\n".join(sample.target.text for sample in evaluation.samples)
    scores = {name: round(value, 4) for name, value in evaluation.metrics.items()}
    return {"labels": hashlib.sha256(labels.encode()).hexdigest()[:16], "scores": scores}


def test_ocr_reads_generated_pages_as_recorded():
    measured, recorded = measure(), json.loads(RECORDED.read_bytes())
    assert measured["labels"] == recorded["labels"], "synth-pages draws other pages now. Run: make record"
    assert measured["scores"] == pytest.approx(recorded["scores"], abs=TOLERANCE), "If it is meant, run: make record"


@pytest.mark.parametrize(("name", "data", "scores"), RECOMPUTABLE)
def test_a_registry_score_on_generated_data_is_true(name, data, scores):
    measured = zoo.load(name, device="cpu").eval(None if data == "own-samples" else data).metrics
    assert {metric: measured[metric] for metric in scores} == pytest.approx(scores, abs=TOLERANCE)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as nothing:
        os.environ["ZOO_SYNTH_ASSETS"] = nothing  # As in the tests: the built-in font alone.
        RECORDED.write_text(json.dumps(measure(), indent=1) + "\n")
    print(RECORDED.read_text(), end="")
