"""Trains `layout` from nothing, and scores it on families of document that it never saw.

Typesetting a page costs three times as much as learning from it, so pages are drawn once and seen several times, each
time with other noise. Then: python recipes/ship.py layout OUT/best.safetensors
"""

import argparse
import logging
from pathlib import Path

import zoo
from zoo.data.opening import VALIDATION
from zoo.parallel.progress import tracked
from zoo_synth.documents.families import FAMILIES

HELD_OUT = ("letter", "resume", "screen")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--pages", type=int, default=4500)
    parser.add_argument("--epochs", type=int, default=5)
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")

    generator = zoo.load("synth-docs", families=[name for name in FAMILIES if name not in HELD_OUT])
    model = zoo.load("layout", pretrained=False)
    assert isinstance(generator, zoo.Generator) and isinstance(model, zoo.NeuralModel)
    numbers = tracked(range(options.pages), options.pages, "Typesetting")
    pages = [model.preload([generator.sample(number)])[0] for number in numbers]
    model.train(pages, val=generator.samples(100, stream=VALIDATION), out=options.out, epochs=options.epochs)
    for name in HELD_OUT:
        print(name, model.eval(zoo.load("synth-docs", families=[name]), count=40).metrics)


if __name__ == "__main__":
    main()
