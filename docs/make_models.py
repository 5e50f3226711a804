"""Writes models.md from registry.yaml: python docs/make_models.py"""

from collections import defaultdict
from pathlib import Path

from zoo.markdown import plain, table
from zoo.schema import Entry, read_registry

PAGE = Path(__file__).with_name("models.md")
REGISTRY = PAGE.parents[1] / "registry.yaml"
INTRODUCTION = """\
<!-- Generated from registry.yaml by `python docs/make_models.py`. Edit those, not this. -->
# Models

`zoo list` shows these and any plugin's. `zoo info NAME` gives a model's settings, its recipe and all its scores.

A model with a licence in the weights column ships trained, under that licence. One marked "to train" is a preset:
`zoo train NAME --out DIR` runs its recipe, or takes your data. Scores are from `zoo eval NAME SET` on a CPU, and
[Benchmarks](benchmarks.md) describes the OCR sets, which guided development."""
#: Each task's heading, and the pages that say how to use its models.
SECTIONS = {
    "ocr": ("Pages", "[Reading pages](ocr.md), [PP-OCRv6](ppocr.md)"),
    "detection": ("Finding lines", "[Reading pages](ocr.md)"),
    "recognition": ("Reading lines", "[Reading pages](ocr.md)"),
    "layout": ("Laying pages out", "[Layout](layout.md)"),
    "image-classification": ("Classifying images", "[Handwriting](handwriting.md), [timm](timm.md)"),
    "text-classification": ("Classifying text", "[Text](text.md)"),
    "generation": ("Generators", "[Generators](generators.md), [Handwriting](handwriting.md)"),
}


def page() -> str:
    rows, credits = defaultdict(list), defaultdict(list)
    for name, entry in read_registry(REGISTRY, REGISTRY.read_bytes()).items():
        rows[entry.task].append([f"`{name}`", plain(entry.description), _weights(entry), _scores(entry)])
        if entry.weights and entry.recipe:
            credits[entry.recipe.credit].append(f"`{name}`")
    blocks = [INTRODUCTION]
    for task in sorted(rows, key=list(SECTIONS).index):
        heading, guides = SECTIONS[task]
        header = ["name", "what it does", "weights", "scores"]
        blocks += [f"## {heading}", f"Task `{task}`. See {guides}.", table([header, *rows[task]], aligned=False)]
    sources = [[", ".join(names), credit] for credit, names in credits.items()]
    blocks += ["## Training data", table([["models", "credit"], *sources], aligned=False)]
    return "\n\n".join(blocks) + "\n"


def _weights(entry: Entry) -> str:
    if entry.weights:
        return entry.weights.licence
    if entry.size:
        return "from the hub"
    if not entry.ready:
        return "to train"
    return "its parts'" if "detector" in entry.config else "needs none"


def _scores(entry: Entry) -> str:
    """The first metric on each data set."""
    firsts = ((data, *next(iter(scores.items()))) for data, scores in entry.metrics.items())
    return "<br>".join(plain(f"{data}: {metric} {value:.4f}") for data, metric, value in firsts)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
