"""What a list of models says of an entry: whether it works at once, its size and its scores. It imports no model."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from zoo.registry.catalog import catalog
from zoo.registry.sources import find_file, is_remote
from zoo.schema import Entry

#: The built-in tasks' metrics in plain words, each to follow a percentage.
PLAIN_WORDS = {
    "accuracy": "right",
    "alnum_accuracy": "right, ignoring case and punctuation",
    "cer": "of characters wrong",
    "hmean": "of lines found (F1)",
    "word_f1": "of words right (F1)",
}


@dataclass(frozen=True)
class Status:
    state: Literal["ready", "download", "to train"]
    #: Of its files and its parts', in bytes. None if it has none, or if that of one is not known.
    size: int | None

    @property
    def size_text(self) -> str:
        if self.size is None:
            return ""
        return f"{self.size / 1e6:.1f} MB" if self.size >= 1e6 else f"{self.size / 1e3:.0f} kB"


def status_of(entry: Entry) -> Status:
    """As it is now on this machine. No other host is asked."""
    members = _with_parts(entry, {})
    if not all(member.pretrained for member in members):
        return Status("to train", None)
    files = [(member, address, _find(member, address)) for member in members for address in _files(member)]
    missing = {member.name: member.size for member, address, file in files if not file and is_remote(address)}
    sizes = [*missing.values(), *(file.stat().st_size for one, _, file in files if file and one.name not in missing)]
    return Status("download" if missing else "ready", sum(filter(None, sizes)) if sizes and all(sizes) else None)


def plain_scores(entry: Entry) -> list[str]:
    """The first metric on each data set. The first of these is the entry's headline."""
    firsts = ((data, *next(iter(scores.items()))) for data, scores in entry.metrics.items() if scores)
    return [
        f"{data}: {value:.1%} {PLAIN_WORDS[metric]}" if metric in PLAIN_WORDS else f"{data}: {metric} {value:.4g}"
        for data, metric, value in firsts
    ]


def hub_parts() -> set[str]:
    """The names of pipelines' parts that are downloaded, which lists fold away."""
    parts = [part for entry in catalog().entries.values() for part in _parts(entry)]
    return {part.name for part in parts if any(map(is_remote, _files(part))) or part.size}


def _parts(entry: Entry) -> list[Entry]:
    """The entries that a pipeline's config names. One with weights holds its parts itself."""
    entries = catalog().entries
    named = (value for value in entry.config.values() if isinstance(value, str))
    return [entries[name] for name in named if name in entries] if entry.ready and not entry.weights else []


def _with_parts(entry: Entry, found: dict[str, Entry]) -> list[Entry]:
    found[entry.name] = entry
    for part in _parts(entry):
        if part.name not in found:
            _with_parts(part, found)
    return list(found.values())


def _files(entry: Entry) -> list[str]:
    if entry.weights:
        return [entry.weights.file]
    named = [value for value in entry.config.values() if isinstance(value, str) and value.startswith("hf://")]
    return catalog().architectures[entry.architecture].plugin.files_of(entry) or named


def _find(entry: Entry, address: str) -> Path | None:
    return find_file(address, entry.weights.sha256 if entry.weights else "", entry.folder)
