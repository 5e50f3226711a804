"""Small runs of every kind of model. As a script, each process of a launcher makes them and records what it saw."""

import json
import os
import sys
import zlib
from pathlib import Path

import numpy as np
import safetensors.numpy
from torch.nn.parallel import DistributedDataParallel

import zoo
from zoo.drawing import FONT_FILE
from zoo.runtime.pytorch import state_arrays

TINY_CRNN = {"pretrained": False, "channels": (4, 8, 8, 8, 16, 16), "hidden": 8}
SETTINGS = {"epochs": 1, "batch_size": 4, "graph": False, "precision": "no"}


def lines():
    return zoo.load("synth-lines", characters="012", length=3, fonts=FONT_FILE, wear="none").samples(68)


def pages():
    return zoo.load("synth-pages", width=256, height=256, layout="prose", wear="none", fonts=FONT_FILE).samples(12)


def glyphs():
    rng = np.random.default_rng(0)
    return [zoo.Sample(np.pad(rng.integers(0, 256, (16, 16), np.uint8), 6), label) for label in "ab" * 18]


def texts():
    words = {"pets": "kitten puppy hamster parrot", "money": "bank stock fund rate"}
    rng = np.random.default_rng(0)
    return [zoo.Sample(" ".join(rng.choice(words[label].split(), 5)), label) for label in list(words) * 34]


#: The model, its config, its data and its settings. The first four samples validate.
RUNS = {
    "crnn": ("crnn", TINY_CRNN, lines, {"accumulate": 2}),
    "tuned crnn": ("crnn", {"rehearsal": 0}, lambda: lines()[:20], {}),
    "db": ("db", {"crop": 64}, pages, {}),
    "gan": ("mnist-gan", {"pretrained": False, "hidden": (16,)}, glyphs, {}),
    "textcnn": ("textcnn", {"pretrained": False, "dimension": 8, "maps": 8}, texts, {}),
    "multitask": ("mnist-cnn.multitask", {"pretrained": False}, glyphs, {}),
    "timm": ("timm", {"backbone": "test_vit", "imagenet": False, "size": 32}, glyphs, {}),
    "plain": ("sigmoid", {"pretrained": False, "augment": 0}, glyphs, {"optimizer": "sgd"}),
}


def train(run, out, **changes):
    """The last weights, before the best ones replace them, and a checksum of each batch."""
    name, config, data, settings = RUNS[run]
    model, samples, last, batches = zoo.load(name, device="cpu", **config), data(), {}, []
    loss, validate = model.loss, model.validate

    def noting_loss(network, batch):
        batches.append(zlib.crc32(b"".join(tensor.numpy().tobytes() for tensor in batch.values())))
        return loss(network, batch)

    def noting_validate(samples):
        last.update(state_arrays(model.network))
        return validate(samples)

    model.loss, model.validate = noting_loss, noting_validate
    report = model.train(samples[4:], val=samples[:4], out=out, **SETTINGS | settings | changes)
    learnt = [name for name, _ in model.network.named_parameters()]
    return last, {"batches": batches, "learnt": learnt, "loss": report.history[-1]["loss"], "out": report.out}


def main(folder, rank):
    exchanges, writes, forward = [], [], DistributedDataParallel.forward

    def noting_forward(self, *inputs):
        exchanges.append(self.require_backward_grad_sync)
        return forward(self, *inputs)

    DistributedDataParallel.forward = noting_forward
    sys.addaudithook(lambda event, arguments: event == "os.rename" and writes.append(Path(arguments[1]).name))
    for run in RUNS:
        last, notes = train(run, folder / run)
        notes |= {"exchanges": exchanges, "writes": writes}
        safetensors.numpy.save_file(last, folder / f"{run}.{rank}.safetensors")
        (folder / f"{run}.{rank}.json").write_text(json.dumps(notes))
        exchanges.clear()
        writes.clear()


if __name__ == "__main__":
    main(Path(sys.argv[1]), os.environ["RANK"])
