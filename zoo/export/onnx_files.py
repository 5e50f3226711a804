"""The exported format: ONNX whose metadata rebuilds the model, or a folder of such files for a pipeline."""

import hashlib
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from zoo.errors import ZooError
from zoo.files import write_atomically
from zoo.weights import Graph, Weights

#: Version 1 had no checksum.
FORMAT_VERSION = 2
#: A file's checksum is that of its bytes with this in the checksum's place.
BLANK_CHECKSUM = "0" * 64
SUFFIX = ".onnx"
#: In a pipeline's folder. It is written last, so a folder that has it is whole.
MANIFEST = "pipeline.json"
#: The numbers in onnx.proto of a model's `metadata_props`, and of an entry's two fields.
METADATA, KEY, VALUE = 14, 1, 2


def is_export(path: Path) -> bool:
    return (path / MANIFEST).is_file() if path.is_dir() else path.suffix.lower() == SUFFIX


def with_metadata(weights: Weights, classes: int, graph: Graph, notes: dict[str, Any]) -> bytes:
    """Each metadata value is JSON. `notes` are for other programs; the zoo does not read them back.

    The first `classes` of the weights' labels name the outputs, and any others are a text model's vocabulary.
    """
    import onnx

    model = onnx.load_from_string(graph.onnx)
    model.producer_name, model.producer_version = "plugzoo", ""
    labels = {"labels": weights.labels[:classes], "vocabulary": weights.labels[classes:]}
    values = _header(weights) | labels | {"precision": graph.precision} | notes | {"sha256": BLANK_CHECKSUM}
    onnx.helper.set_model_props(model, {key: json.dumps(value, ensure_ascii=False) for key, value in values.items()})
    content = bytes(model.SerializeToString())
    before, _, after = content.rpartition(_quoted(BLANK_CHECKSUM))
    return before + _quoted(hashlib.sha256(content).hexdigest()) + after


def _quoted(checksum: str) -> bytes:
    return json.dumps(checksum).encode()


def write_manifest(folder: Path, weights: Weights, parts: dict[str, str]) -> None:
    manifest = _header(weights) | {"parts": parts}
    content = json.dumps(manifest | {"sha256": _manifest_checksum(manifest)}, ensure_ascii=False, indent=1)
    write_atomically(folder / MANIFEST, content.encode())


def _manifest_checksum(manifest: dict[str, Any]) -> str:
    """Of its values, since git may change a text file's line ends."""
    values = {key: value for key, value in manifest.items() if key != "sha256"}
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


def _header(weights: Weights) -> dict[str, Any]:
    names = {"architecture": weights.architecture, "distribution": weights.distribution}
    return {"plugzoo_format": FORMAT_VERSION, **names, "config": weights.config}


def read_export(path: Path) -> Weights:
    """Weights that hold graphs and no tensors."""
    try:
        return _read_folder(path) if path.is_dir() else _read_file(path)
    except OSError as error:
        raise ZooError(f"Cannot read {error.filename or path}: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ZooError(f"{path} is damaged or is not an exported model ({error}).") from None


def _read_folder(folder: Path) -> Weights:
    manifest = json.loads((folder / MANIFEST).read_bytes())
    weights = _described(manifest, _manifest_checksum(manifest), folder)
    for name, file in manifest["parts"].items():
        if Path(file).name != file or file in ("", ".."):
            raise ValueError(f"its part '{file}' is not inside it")
        weights.parts[name] = read_export(folder / file)
    return weights


def _read_file(path: Path) -> Weights:
    content = path.read_bytes()
    entries = [dict(_fields(value)) for number, value in _fields(content) if number == METADATA]
    properties = {entry[KEY].decode(): entry.get(VALUE) for entry in entries}
    if "plugzoo_format" not in properties:
        raise ZooError(f"{path} was not written by `zoo export`, or is cut short: it does not say which model it is.")
    keys = ("plugzoo_format", "architecture", "distribution", "config", "labels", "vocabulary", "precision", "sha256")
    header = {key: json.loads(properties[key]) for key in keys if key in properties}
    blanked = content.replace(_quoted(header.get("sha256", BLANK_CHECKSUM)), _quoted(BLANK_CHECKSUM))
    weights = _described(header, hashlib.sha256(blanked).hexdigest(), path)
    weights = replace(weights, labels=[*header["labels"], *header["vocabulary"]])
    return replace(weights, graph=Graph(content, header["precision"], weights.digest()))


def _fields(message: bytes) -> list[tuple[int, Any]]:
    """Read without ONNX's schema, whose package the plain install lacks."""
    from google.protobuf import empty_pb2, unknown_fields
    from google.protobuf.message import DecodeError

    try:
        fields = unknown_fields.UnknownFieldSet(empty_pb2.Empty.FromString(message))
    except DecodeError as error:
        raise ValueError(error) from None
    return [(field.field_number, field.data) for field in fields]


def _described(header: dict[str, Any], checksum: str, path: Path) -> Weights:
    if header["plugzoo_format"] > FORMAT_VERSION:
        raise ZooError(f"{path} has export format {header['plugzoo_format']}: upgrade plugzoo to open it.")
    if (header["plugzoo_format"] != 1 or "sha256" in header) and header.get("sha256") != checksum:
        raise ValueError("its checksum does not match")
    return Weights(str(header["architecture"]), header["distribution"], dict(header["config"]))
