"""The weights format: one safetensors file whose header rebuilds the model. Nothing in it is code."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from zoo.arrays import Array
from zoo.errors import ZooError
from zoo.files import write_atomically

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Graph:
    """The ONNX graph that predicts on a CPU."""

    onnx: bytes
    precision: str
    #: `Weights.digest()` of the weights that it was made from.
    source: str


@dataclass
class Weights:
    """The content of a weights file."""

    architecture: str
    #: The distribution to install for this architecture.
    distribution: str
    config: dict[str, Any]
    labels: list[str] = field(default_factory=list)
    tensors: dict[str, Array] = field(default_factory=dict)
    graph: Graph | None = None
    parts: dict[str, "Weights"] = field(default_factory=dict)
    #: What a checkpoint needs to resume: plain values, and the optimiser's tensors.
    training: dict[str, Any] = field(default_factory=dict)
    training_tensors: dict[str, Array] = field(default_factory=dict)

    def digest(self) -> str:
        return _digest([self.architecture, self.config, self.labels], self.tensors)

    def write(self, path: Path) -> None:
        tensors: dict[str, Array] = {}
        header = self._flatten("", tensors)
        metadata = {
            "format_version": str(FORMAT_VERSION),
            "model": json.dumps(header, ensure_ascii=False),
            "sha256": _digest(header, tensors),
        }
        write_atomically(path, safetensors.numpy.save(tensors, metadata))

    def _flatten(self, prefix: str, tensors: dict[str, Array]) -> dict[str, Any]:
        for group, members in (("network", self.tensors), ("training", self.training_tensors)):
            tensors |= {f"{prefix}{group}/{key}": np.asarray(value, order="C") for key, value in members.items()}
        if self.graph:
            tensors[f"{prefix}graph"] = np.frombuffer(self.graph.onnx, np.uint8)
        return {
            "architecture": self.architecture,
            "distribution": self.distribution,
            "config": self.config,
            "labels": self.labels,
            "graph": self.graph and {"precision": self.graph.precision, "source": self.graph.source},
            "parts": {name: part._flatten(f"{prefix}{name}:", tensors) for name, part in self.parts.items()},
            "training": self.training,
        }


def read_weights(path: Path, *, verify: bool = True) -> Weights:
    """Only a file that is known to be sound, byte for byte, may go without `verify`."""
    try:
        with safetensors.safe_open(path, "numpy") as file:
            metadata = file.metadata() or {}
            if not {"format_version", "model", "sha256"} <= metadata.keys():
                raise ZooError(f"{path} is a safetensors file, but not a plugzoo model.")
            if int(metadata["format_version"]) > FORMAT_VERSION:
                raise ZooError(f"{path} has weights format {metadata['format_version']}: upgrade plugzoo to open it.")
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        header = json.loads(metadata["model"])
        if verify and _digest(header, tensors) != metadata["sha256"]:
            raise ValueError("its checksum does not match")
        return _unflatten("", header, tensors)
    except OSError as error:
        raise ZooError(f"Cannot read {path}: {error.strerror or error}.") from None
    except (safetensors.SafetensorError, ValueError, KeyError, TypeError) as error:
        raise ZooError(f"{path} is damaged or is not a weights file ({error}).") from None


def _unflatten(prefix: str, header: dict[str, Any], tensors: dict[str, Array]) -> Weights:
    def group(name: str) -> dict[str, Array]:
        start = f"{prefix}{name}/"
        return {key.removeprefix(start): value for key, value in tensors.items() if key.startswith(start)}

    return Weights(
        header["architecture"],
        header["distribution"],
        header["config"],
        header["labels"],
        group("network"),
        header["graph"] and Graph(tensors[f"{prefix}graph"].tobytes(), **header["graph"]),
        {name: _unflatten(f"{prefix}{name}:", part, tensors) for name, part in header["parts"].items()},
        header["training"],
        group("training"),
    )


def _digest(description: object, tensors: dict[str, Array]) -> str:
    checksum = hashlib.sha256(json.dumps(description, sort_keys=True).encode())
    for name, tensor in sorted(tensors.items()):
        checksum.update(f"{name}{tensor.dtype}{tensor.shape}".encode())
        checksum.update(np.ascontiguousarray(tensor).data)
    return checksum.hexdigest()
