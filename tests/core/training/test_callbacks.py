import numpy as np
import pytest
import torch
from torch import nn

import zoo
from zoo.training import Callback, Candidate, choose, loop, optimizers
from zoo.weights import read_weights

QUICK = {"epochs": 2, "batch_size": 4, "graph": False, "precision": "no"}
GLYPHS = [zoo.Sample(np.eye(28, k=number - 5, dtype=np.uint8) * 255, str(number % 2)) for number in range(13)]


def sigmoid():
    return zoo.load("sigmoid", device="cpu", pretrained=False)


class Losses(Callback):
    def __init__(self, stop_at=None):
        self.steps, self.losses, self.stop_at = 0, np.zeros(0), stop_at

    def before_step(self, network):
        if self.steps == self.stop_at:
            raise KeyboardInterrupt

    def after_backward(self, network, loss):
        self.steps, self.losses = self.steps + 1, np.append(self.losses, loss.item())

    def state_dict(self):
        return {"steps": self.steps, "losses": self.losses}

    def load_state_dict(self, state):
        vars(self).update(state)


def test_a_callbacks_state_is_checkpointed(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    whole, resumed, model = Losses(), Losses(), sigmoid()
    sigmoid().train(GLYPHS, callbacks=[whole], **QUICK)
    with pytest.raises(KeyboardInterrupt):
        model.train(GLYPHS, out=tmp_path, callbacks=[Losses(stop_at=4)], **QUICK)
    model.train(GLYPHS, out=tmp_path, resume=True, callbacks=[resumed])
    assert (resumed.steps, resumed.losses.tolist()) == (6, whole.losses.tolist())


def test_a_group_with_no_learning_rate_stays(monkeypatch):
    model = sigmoid()
    first = {}

    class Note(Callback):
        def on_start(self, training):
            first.update({name: value.clone() for name, value in model.network.named_parameters()})

    def groups(network):
        return [{"params": network[:-1].parameters(), "lr_scale": 0}, {"params": network.head.parameters()}]

    monkeypatch.setattr(model, "parameter_groups", groups)
    model.train(GLYPHS, callbacks=[Note()], optimizer="adamw", **QUICK)
    moved = {name for name, value in model.network.named_parameters() if not value.equal(first[name])}
    assert moved == {"head.weight", "head.bias"}


def test_heads_are_declared_or_last_whatever_layers_are_called():
    network = nn.ModuleDict({"words": nn.Embedding(3, 2), "overhead": nn.Linear(2, 2), "out": nn.Linear(2, 2, False)})
    assert set(optimizers.label_tables(network, ())) == {"words.weight", "out.weight"}
    assert set(optimizers.label_tables(network, ["overhead"])) == {"words.weight", "overhead.weight", "overhead.bias"}


def test_precision_may_differ_between_the_runs_of_one_process():
    types = []

    class Note(Callback):
        def on_start(self, training):
            model.network.head.register_forward_hook(
                lambda layer, _, output: types.append(output.dtype) if layer.training else None
            )

    for precision, expected in (("bf16", torch.bfloat16), ("no", torch.float32)):
        model = sigmoid()
        model.train(GLYPHS, callbacks=[Note()], **QUICK | {"precision": precision})
        assert types[-1] is expected


def test_a_candidate_must_lead_by_its_margin_and_the_first_of_equals_wins():
    def best(*rivals):
        candidates = [Candidate(place, {"f1": f1}, margin) for place, (f1, margin) in enumerate(rivals)]
        return choose(candidates, lambda metrics: metrics["f1"]).value

    assert [best((0.5, 0), (0.5, 0)), best((0.5, 0), (0.6, 0.2)), best((0.5, 0), (0.8, 0.2))] == [0, 0, 1]


def test_validating_changes_no_weight():
    model = zoo.load("textcnn", device="cpu")
    before = model.checksum()
    model.validate([zoo.Sample("a great film", model.labels[0])] * 200)
    assert model.checksum() == before


def test_a_finished_checkpoint_holds_its_best_weights(tmp_path):
    sigmoid().train(GLYPHS, out=tmp_path, **QUICK)
    best = read_weights(tmp_path / "best.safetensors")
    np.testing.assert_equal(read_weights(tmp_path / "last.safetensors").parts["best"].tensors, best.tensors)
