"""Scores classifiers of glyphs on test data: as it is, in forms' frames, and on what is none of their classes."""

import argparse
from pathlib import Path

import numpy as np
from scans import FRAMES, on_form, rewritten, scanned

import zoo
from zoo.data.options import ReadOptions
from zoo.images import read_image
from zoo.training import open_data

PER_FRAME, OUTLIERS, CONFIDENT = 60, 300, 0.9


def scores(name: str, data: Path) -> dict[str, float]:
    model, rng = zoo.load(name, device="cpu"), np.random.default_rng(1)
    own, other = ("mnist", "hanzi-test.zip") if "0" in model.labels else ("hanzi-test.zip", "usps-scans.zip")
    own, other = (
        open_data(data / "handwriting" / set_name, model.task, ReadOptions("test")) for set_name in (own, other)
    )

    def confident(inputs: list) -> float:
        return np.mean([result.confidence >= CONFIDENT for result in model.predict(inputs)])

    found = {"confident on its own": confident([sample.input for sample in own[:: len(own) // 1000]])}
    for frame in (None, *FRAMES):
        chosen = [own[index] for index in rng.integers(len(own), size=PER_FRAME)]
        inks = (rewritten(read_image(sample.input, colour=False), rng) for sample in chosen)
        results = model.predict([scanned(on_form(ink, frame, rng), rng) for ink in inks])
        found[frame or "no frame"] = np.mean([x.label == y.target for x, y in zip(results, chosen, strict=True)])
    found["all frames"] = np.mean([found[frame] for frame in FRAMES])
    found["confident on the other script"] = confident([other[i].input for i in rng.permutation(len(other))[:OUTLIERS]])
    words = open_data(data / "lines/iiit5k.zip", model.registry.task("recognition"), ReadOptions("test"))
    found["on words"] = confident([word.input for word in words if len(word.target) > 1][:OUTLIERS])
    pages = [*(data / "pages/receipts").glob("*.jpg"), *(data / "pages/scenes").glob("*.jpg")]
    return found | {"on receipts and streets": confident(pages)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="a folder with handwriting/, lines/iiit5k.zip and pages/{receipts,scenes}"
    )
    parser.add_argument("models", nargs="+")
    options = parser.parse_args()
    for name in options.models:
        print(name, *(f"{key} {value:.3f}" for key, value in scores(name, options.data).items()), sep="; ", flush=True)
