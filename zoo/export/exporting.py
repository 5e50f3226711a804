"""`model.export`: writes ONNX, opens it again, and measures how well it agrees with the PyTorch model."""

import inspect
import logging
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from zoo.data.opening import Data, SampleGenerator, spread_of
from zoo.data.options import ReadOptions
from zoo.errors import ZooError, without_warnings
from zoo.export import onnx_files
from zoo.export.agreement import difference
from zoo.export.exportable import Exportable
from zoo.files import claim_folder, locked, locked_folder, write_atomically
from zoo.samples import Sample
from zoo.weights import Graph, Weights

#: The most samples of the given data that calibrate, and again that are compared.
MAX_SAMPLES = 256
LEAST_AGREEMENT = 0.9


class Source(Protocol):
    """A model to export: an `Exportable`, or a pipeline of them."""

    name: str
    task: Any
    registry: Any

    @property
    def parts(self) -> Mapping[str, Any]: ...
    def check_ready(self) -> None: ...
    def without_graphs(self) -> Weights: ...


@dataclass
class ExportReport:
    path: str
    #: "float32", "int8", or "int8 weights" where nothing calibrated the activations. A pipeline lists its parts'.
    precision: str
    bytes: int
    #: How many inputs both models ran, and whether they were the given data or drawn examples.
    inputs: int
    compared_on: str
    #: The share of them with the same texts, labels and boxes.
    agreement: float
    #: The largest difference in a confidence, among those that agree.
    largest_gap: float
    #: The task's metrics on the same inputs, where data was given.
    source_metrics: dict[str, float] = field(default_factory=dict)
    exported_metrics: dict[str, float] = field(default_factory=dict)


def export(
    model: Source,
    path: Path,
    *,
    int8: bool = False,
    data: Data | None = None,
    examples: int = 32,
    overwrite: bool = True,
    **reading: Any,
) -> ExportReport:
    """`data` is labelled data to compare on; with `int8`, every second sample calibrates instead.

    Without data, so many drawn `examples` are compared. `overwrite` allows replacing an ONNX file or an
    exported folder, and never anything else.
    """
    if unknown := reading.keys() - vars(ReadOptions()).keys():
        raise ZooError(f"export has no option '{min(unknown)}'. It has: int8, data, examples, overwrite.")
    model.check_ready()
    _check_target(model, path, overwrite)
    source = pytorch_twin(model)
    samples, calibration = _split(model, data, int8, ReadOptions("test", **reading))

    # Made and tried in a scratch folder, so that a failure leaves an earlier export as it was.
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, "draft.onnx")
        precision = _write(model, draft, int8, calibration)
        exported = model.registry.load(draft, device="cpu")
        inputs = [sample.input for sample in samples] or source.example_inputs(max(1, examples))
        with without_warnings():
            expected, results = source.predict(inputs), exported.predict(inputs)
        with locked_folder(path) if draft.is_dir() else locked(path):
            _check_target(model, path, overwrite)  # Another export may have ended meanwhile.
            size = _publish(draft, path)

    gaps = [found.gap for found in map(difference, expected, results) if not found.mismatch]
    compared_on = "the data" if samples else "drawn examples"
    report = ExportReport(
        str(path), precision, size, len(inputs), compared_on, len(gaps) / len(inputs), max(gaps, default=0.0)
    )
    if report.agreement < LEAST_AGREEMENT:
        message = "warning: %s differs from %s on %d of %d inputs. Score it with `zoo eval` before you rely on it."
        logging.getLogger("zoo").warning(message, path, model.name, len(inputs) - len(gaps), len(inputs))
    if targets := [sample.target for sample in samples]:
        report.source_metrics = model.task.metrics(targets, expected)
        report.exported_metrics = model.task.metrics(targets, results)
    return report


def _check_target(model: Source, path: Path, overwrite: bool) -> None:
    folder = bool(model.parts)
    if not folder and (path.suffix.lower() != onnx_files.SUFFIX or path.is_dir()):
        raise ZooError(f"{model.name} exports to one file: give a name that ends in {onnx_files.SUFFIX}, not {path}.")
    if not folder and path.exists() and b"plugzoo_format" not in path.read_bytes():
        raise ZooError(f"{path} already exists and is not an export of ours. Name another file.")
    if path.exists() and onnx_files.is_export(path) and path.is_dir() == folder:
        if not overwrite:
            raise ZooError(f"{path} already exists. Name another, or replace it: --force.")
    elif folder and path.exists():
        claim_folder(path)


def _split(model: Source, data: Data | None, int8: bool, options: ReadOptions) -> tuple[list[Sample], ...]:
    """What to compare on and what to calibrate on."""
    if data is None:
        return [], []
    if isinstance(model, SampleGenerator):
        raise ZooError(f"{model.name} is compared on its own samples; give it no data.")
    samples = spread_of(data, model.task, min(MAX_SAMPLES, model.task.evaluation_size) * (2 if int8 else 1), options)
    if not int8 or model.parts:  # Its data does not suit each of its parts.
        return samples, []
    if len(samples) < 2:
        raise ZooError("Int8 needs at least two samples: some calibrate, and the others are compared.")
    return samples[1::2], samples[::2]


def pytorch_twin(model: Source) -> Any:
    """A copy that predicts in float, on the CPU, with PyTorch."""
    return model.registry.from_weights(model.without_graphs(), model.name, "cpu", {})


def _write(model: Any, path: Path, int8: bool, calibration: list[Sample]) -> str:
    if model.parts:
        files = {name: f"{name}{onnx_files.SUFFIX}" for name in model.parts}
        precisions = {name: _write(model.parts[name], path / file, int8, []) for name, file in files.items()}
        onnx_files.write_manifest(path, model.without_graphs(), files)
        return ", ".join(f"{name} {precision}" for name, precision in precisions.items())
    graph = _graph(model, int8, calibration)
    notes = {"task": model.task_name, "preprocessing": _preprocessing(model)}
    write_atomically(path, onnx_files.with_metadata(model.to_weights(graph=False), len(model.labels), graph, notes))
    return graph.precision


def _graph(model: Exportable, int8: bool, calibration: list[Sample]) -> Graph:
    from zoo.export.graphs import export_float, int8_graph, quantise_weights

    if int8 and not calibration and (held := model.to_weights().graph) and held.precision == "int8":
        return held  # Training calibrated and validated it.
    exact = export_float(model)
    if not int8:
        return Graph(exact, "float32", "")
    if calibration and model.int8_operators:
        return int8_graph(model, exact, calibration)
    return Graph(quantise_weights(exact, model.float_layers), "int8 weights", "")


def _preprocessing(model: Exportable) -> dict[str, Any]:
    """What a program without the zoo must feed the graph. The settings that the steps name are in `config`."""
    inputs = {}
    for name, example in model.example_batch().items():
        free = model.dynamic_axes.get(name, {})
        inputs[name] = {"type": example.dtype.name, "shape": [free.get(*axis) for axis in enumerate(example.shape)]}
    kind = "text" if model.task.input_kind == "text" else "RGB image" if model.colour else "grey image"
    return {"from": kind, "steps": inspect.cleandoc(model.preprocessing), "inputs": inputs}


def _publish(draft: Path, path: Path) -> int:
    """Copy a file or a folder, its manifest last. Returns the bytes written."""
    if draft.is_file():
        write_atomically(path, draft.read_bytes())
        return draft.stat().st_size
    members = sorted(draft.iterdir(), key=lambda member: member.name == onnx_files.MANIFEST)
    return sum(_publish(member, path / member.name) for member in members)
