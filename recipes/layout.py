"""Trains `layout` from nothing, and scores it on families of document that it never saw.

Typesetting a page costs three times as much as learning from it, so pages are drawn once and seen several times, each
time with other noise. Then: python recipes/ship.py layout OUT/2/best.safetensors
"""

import argparse
import logging
from pathlib import Path

import zoo
from zoo.data.opening import VALIDATION
from zoo.parallel.progress import tracked
from zoo_synth.documents.families import FAMILIES

HELD_OUT = ("letter", "resume", "screen")
TRAINED = tuple(name for name in FAMILIES if name not in HELD_OUT)
#: Each stage's new pages, which join the earlier ones, its epochs and its learning rate.
STAGES = (
    ({TRAINED: 4500}, 5, 0.004),
    ({TRAINED: 1200, ("newspaper",): 300, ("brokerage",): 350, ("book",): 350}, 2, 0.002),
    ({TRAINED: 300, ("statistics",): 350, ("report",): 250, ("book",): 100}, 1, 0.001),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")

    model, pages = zoo.load("layout", pretrained=False), []
    val = zoo.load("synth-docs", families=TRAINED).samples(150, stream=VALIDATION)
    for stage, (counts, epochs, rate) in enumerate(STAGES):
        generators = [
            one for names, count in counts.items() for one in [zoo.load("synth-docs", families=names)] * count
        ]
        for number, generator in enumerate(tracked(generators, len(generators), "Typesetting")):
            pages += model.preload([generator.sample(number, stage)])
        settings = {"epochs": epochs, "learning_rate": rate, "optimizer": "muon", "batch_size": 8}
        model.train(pages, val=val, out=options.out / str(stage), **settings)
    for name in HELD_OUT:
        print(name, model.eval(zoo.load("synth-docs", families=[name]), count=40).metrics)


if __name__ == "__main__":
    main()
