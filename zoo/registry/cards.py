"""Describing a model: as a Markdown card for people, and as a registry entry to publish."""

import json
import re
import shlex
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from zoo.errors import ZooError
from zoo.files import without_folders
from zoo.markdown import code_block, plain, table
from zoo.registry.catalog import catalog
from zoo.registry.sources import checksum
from zoo.schema import Entry, WeightsSource
from zoo.training.run import Run

if TYPE_CHECKING:
    from zoo.models.base import Model

MAX_LABELS_SHOWN = 30
#: The hub's names for the built-in tasks.
PIPELINE_TAGS = {
    "ocr": "image-to-text",
    "recognition": "image-to-text",
    "detection": "object-detection",
    "image-classification": "image-classification",
    "text-classification": "text-classification",
}


def entry_of(model: "Model[Any]") -> Entry:
    """The model's registry entry or, for a file or a run, a new one."""
    from zoo.registry.loading import locate

    if model.entry:
        return model.entry
    path, metrics, weights = Path(model.name).expanduser(), {}, None
    if (report := Run(path).report).is_file():
        metrics = {"validation": json.loads(report.read_bytes())["metrics"]}
    if (file := locate(model.name)).is_file():
        address = model.name if model.name.startswith("hf://") else str(file.resolve())
        weights = WeightsSource(file=address, sha256=checksum(file), licence="unspecified")
    name = path.resolve().name.removesuffix(".safetensors").removesuffix(".onnx")
    if name in catalog().entries:  # An entry under a taken name would be ignored.
        name += ".tuned"
    return Entry(name=name, task=model.task_name, architecture=model.architecture, weights=weights, metrics=metrics)


def registry_text(model: "Model[Any]", overrides: dict[str, Any] | None = None) -> str:
    """A registry file of one entry. `overrides` are the settings that the model was loaded with."""
    entry = entry_of(model)
    if not (model.entry or entry.weights):
        raise ZooError(f"An entry's weights are one file. Save {model.name} as one first.")
    entry = entry.model_copy(update={"config": entry.config | (overrides or {})})
    fields = entry.model_dump(mode="json", exclude_defaults=True)
    return _yaml({"format": 1, "models": {entry.name: fields}})


def entry_card(entry: Entry) -> str:
    """A registry entry's card. It loads no model and downloads nothing."""
    return _card(entry, [], entry.config)


def model_card(model: "Model[Any]") -> str:
    """The card of the model's entry, with what only a loaded model knows: its verbs, labels and full config."""
    parts = {name: part.name for name, part in model.parts.items()}
    return _loaded_card(model, entry_of(model), parts, model.config.model_dump(mode="json"))


def hub_card(model: "Model[Any]", entry: Entry, repository: str | None) -> str:
    """The card under the hub's front matter. Parts go by their architectures, since their names may be paths."""
    licence = entry.weights.licence.lower() if entry.weights else "unspecified"
    front: dict[str, Any] = {"library_name": "plugzoo", "tags": list(dict.fromkeys([entry.task, entry.architecture]))}
    if entry.task in PIPELINE_TAGS:
        front["pipeline_tag"] = PIPELINE_TAGS[entry.task]
    if licence != "unspecified":
        front["license"] = licence if re.fullmatch(r"[a-z0-9.+-]+", licence) else "other"
    card = _loaded_card(model, entry, {name: part.architecture for name, part in model.parts.items()}, entry.config)
    address = json.dumps(f"hf://{repository}" if repository else entry.name, ensure_ascii=False)
    usage = code_block("python", f"import zoo\n\nmodel = zoo.load({address})\n")
    return f"---\n{_yaml(front)}---\n\n{card}\n## Use\n\n{usage}\n"


def _loaded_card(model: "Model[Any]", entry: Entry, parts: dict[str, str], config: dict[str, Any]) -> str:
    facts = [("Verbs", ", ".join(model.verbs))]
    if labels := model.labels:
        facts.append(("Labels", ", ".join(labels) if len(labels) <= MAX_LABELS_SHOWN else f"{len(labels):,}"))
    facts += [(name.capitalize(), part) for name, part in parts.items()]
    unreadable = {name for name, field in model.config_class.model_fields.items() if not field.repr}
    return _card(entry, facts, {key: value for key, value in config.items() if key not in unreadable})


def _card(entry: Entry, more_facts: list[tuple[str, str]], config: dict[str, Any]) -> str:
    """Cards are published, so they name files without their folders."""
    distribution = catalog().architectures[entry.architecture].plugin.distribution
    facts = [("Task", entry.task), ("Architecture", f"{entry.architecture} ({distribution})"), *more_facts]
    untrained = not entry.pretrained and entry.name in catalog().entries
    if entry.weights:
        facts += [("Weights", entry.weights.file), ("Licence", entry.weights.licence)]
        facts += [("SHA-256", entry.weights.sha256)]
    elif untrained:
        facts.append(("Weights", "none: train it first"))
    blocks = [f"# {plain(entry.name)}", plain(entry.description)]
    blocks.append("\n".join(f"- **{name}:** {plain(without_folders(value))}" for name, value in facts))
    if entry.metrics:
        blocks += ["## Metrics", _metrics_table(entry.metrics)]
    if recipe := entry.recipe:
        blocks += ["## Training", code_block("sh", _train_command(entry, "--from-scratch"))]
        blocks += [plain(f"Data: {without_folders(recipe.data)}. {recipe.data_help}"), plain(recipe.credit)]
        blocks += [code_block("yaml", _yaml(without_folders(recipe.settings)))] if recipe.settings else []
    elif untrained:
        blocks += ["## Training", code_block("sh", _train_command(entry, "DATA"))]
    if config:
        blocks += ["## Settings", code_block("yaml", _yaml(without_folders(config)))]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _train_command(entry: Entry, argument: str) -> str:
    return shlex.join(["zoo", "train", entry.name, argument, "--out", f"runs/{entry.name}"]) + "\n"


def _metrics_table(metrics: dict[str, dict[str, float]]) -> str:
    names = list(dict.fromkeys(name for scores in metrics.values() for name in scores))
    rows = [
        [data, *(f"{scores[name]:.4g}" if name in scores else "" for name in names)] for data, scores in metrics.items()
    ]
    return table([[plain(cell) for cell in row] for row in (["data", *names], *rows)])


class _Dumper(yaml.SafeDumper):
    def represent_sequence(self, tag: str, sequence: Iterable[Any], flow_style: bool | None = None) -> Any:
        return super().represent_sequence(tag, sequence, flow_style=True)


def _yaml(content: object) -> str:
    return yaml.dump(content, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)
