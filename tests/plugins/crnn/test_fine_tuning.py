import string

import numpy as np
import pytest

import zoo
from zoo.training import Callback, loop
from zoo.training.run import Run
from zoo.weights import read_weights
from zoo_crnn.rehearsal import general_lines

QUICK = {"epochs": 2, "batch_size": 2, "graph": False, "precision": "no"}


class StopAfter(Callback):
    def __init__(self, steps):
        self.steps = iter(range(steps))

    def before_step(self, network):
        if next(self.steps, None) is None:
            raise KeyboardInterrupt


def crnn(**config):
    return zoo.load("crnn", device="cpu", **config)


def stop(*arguments):
    raise KeyboardInterrupt


def test_tuning_on_new_characters_resumes_exactly(typeset_line, tmp_path, monkeypatch):
    lines = [zoo.Sample(np.asarray(typeset_line(f"Due # {n}")), f"DUE ⋈{'龘' * (n % 2)} {n}") for n in range(5)]
    whole, cut, model = tmp_path / "whole", tmp_path / "cut", crnn()
    report = crnn().train(lines, out=whole, **QUICK)
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        model.train(lines, out=cut, callbacks=[StopAfter(3)], **QUICK)
    # The stopped model has grown and learnt, so only the checkpoint knows the start.
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Run, "write_report", stop)
        model.train(lines, out=cut, resume=True)
    assert crnn().train(lines, out=cut, resume=True).metrics == report.metrics
    for name in ("last.safetensors", "best.safetensors"):
        assert read_weights(cut / name).digest() == read_weights(whole / name).digest()


@pytest.mark.parametrize("more", ["", "абвгдежзийклмнопрстуфхцчшщыьэюя"])
def test_rehearsal_is_in_full_and_covers_the_models_alphabet(more):
    alphabet, rng = list(string.ascii_letters + string.digits + " .," + more), np.random.default_rng(0)
    lines = general_lines(crnn(), alphabet, rng).draw(60, rng)
    drawn = set().union(*(line.target for line in lines))
    assert len(lines) == 60
    assert drawn <= set(alphabet) and len(drawn) > 0.7 * len(alphabet)


def test_rehearsal_data_may_be_labelled_lines(typeset_line, tmp_path, caplog):
    typeset_line("Total").save(tmp_path / "a.png")
    (tmp_path / "labels.txt").write_text("a.png\tTotal\na.png\t⋈\n", "utf-8")
    model, rng = crnn(rehearsal_data=tmp_path, rehearsal=2), np.random.default_rng(0)
    own = [zoo.Sample(None, "own")]
    assert [line.target for line in general_lines(model, model.labels, rng).mix(own, rng)] == ["own", "Total", "Total"]
    assert "1 rehearsal lines are left out" in caplog.text


@pytest.mark.parametrize(("data", "message"), [("nowhere", "No data at"), ("synth-pages", "not for recognition")])
def test_bad_rehearsal_data_is_refused_before_the_run_begins(typeset_line, tmp_path, data, message):
    with pytest.raises(zoo.ZooError, match=message):
        crnn(rehearsal_data=data).train([zoo.Sample(typeset_line("a"), "a")] * 2, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()
