"""A model that is saved or exported, and opened again, gives the same results."""

from typing import Any

import numpy as np

from zoo.arrays import Array, Batch
from zoo.check.subject import TOLERANCE, Breach, Subject, require_same
from zoo.export.exporting import pytorch_twin
from zoo.models.neural import NeuralModel
from zoo.registry.loading import load
from zoo.runtime import Recorder

#: Ties between classes, and values that round to bytes, may fall either way in this share of an output.
STRAY_SHARE = 0.01


def save_and_load(subject: Subject) -> str:
    model, path = subject.able_to("save"), subject.scratch / "saved.safetensors"
    expected = subject.results
    model.save(path)
    again = load(path, device=subject.device)
    if again.config != model.config:
        raise Breach("its config changes when it is saved and loaded")
    found = require_same(expected, again.predict(subject.inputs), "when saved and loaded")
    if isinstance(model, NeuralModel) and isinstance(again, NeuralModel) and "export" in model.verbs:
        # The file's graph would hide tensors that were left out, until someone trained it or used a GPU.
        for batch in _batches_of(model, subject.inputs[:2]):
            _require_close(_in_pytorch(model, batch), _in_pytorch(again, batch), "when saved and loaded")
    return found


def export_parity(subject: Subject) -> str:
    model, path = subject.able_to("export"), subject.scratch / "exported.onnx"
    model.export(path, examples=1)
    source, exported = pytorch_twin(model), load(path, device="cpu")
    found = require_same(source.predict(subject.inputs), exported.predict(subject.inputs), "in ONNX")
    if isinstance(source, NeuralModel) and isinstance(exported, NeuralModel):
        # A barely trained model may give empty results, which would agree whatever the graph did.
        for batch in _batches_of(source, subject.inputs[:2]):
            _require_close(source.run(batch), exported.run(batch), "in ONNX")
    return found


def _batches_of(model: NeuralModel[Any], inputs: list[Any]) -> list[Batch]:
    """What the model feeds its network for `inputs`."""
    recorder = Recorder(model.run)
    model.with_runner(recorder).predict(inputs)
    return recorder.batches


def _in_pytorch(model: NeuralModel[Any], batch: Batch) -> list[Array]:
    from zoo.runtime.pytorch import TorchRunner

    return TorchRunner(model.build_predictor(model.network), model.device)(batch)


def _require_close(expected: list[Array], outputs: list[Array], when: str) -> None:
    for number, (first, second) in enumerate(zip(expected, outputs, strict=True), 1):
        if first.shape != second.shape:
            raise Breach(f"the network's output {number} changes shape {when}: {first.shape}, then {second.shape}")
        if first.size and 1 - np.isclose(first, second, rtol=TOLERANCE, atol=TOLERANCE).mean() > STRAY_SHARE:
            gap = np.abs(first.astype(float) - second).max()
            raise Breach(f"the network's output {number} changes by {gap:.2g} {when}")
