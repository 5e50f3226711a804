"""One stage of an entry's recipe, written as float16 weights that `ship.py` can judge and ship."""

import argparse
import logging
import tempfile
from pathlib import Path

import zoo


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="db or crnn")
    parser.add_argument("--out", type=Path, required=True, help="the weights file to write")
    parser.add_argument("--start", help="weights or a model to go on from; by default, from scratch")
    parser.add_argument("--minutes", type=float, required=True)
    parser.add_argument("--seed", type=int, default=0, help="give each stage its own, or it repeats samples")
    parser.add_argument("--learning-rate", type=float)
    parser.add_argument("--batch-size", type=int)
    parser.add_argument("--count", type=int, help="samples between validations")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--hold", help="a layer that does not learn, such as ideograph_head")
    options = vars(parser.parse_args())
    name, out, start, hold = (options.pop(key) for key in ("name", "out", "start", "hold"))
    logging.basicConfig(level=logging.INFO, format="%(message)s")

    model = zoo.load(start or name, pretrained=bool(start))
    model.entry = next(entry for entry in zoo.list_models() if entry.name == name)
    assert isinstance(model, zoo.NeuralModel)
    if hold:
        model.network.get_submodule(hold).requires_grad_(False)
    with tempfile.TemporaryDirectory() as run:
        report = model.train(out=run, graph=False, **options)
    model.to_weights(half=True, graph=False).write(out)
    print(f"{name}: {report.samples_seen:,} samples in {report.seconds:.0f} s: {report.before} → {report.metrics}")


if __name__ == "__main__":
    main()
