"""One stage of teaching db new kinds of page on a CPU, while its starting weights teach what they already find."""

import argparse
import copy
import logging
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch.nn import functional

import zoo
from zoo.data.opening import VALIDATION
from zoo.models.base import Origin
from zoo.training import FreezeBatchNorm
from zoo_db.loss import db_loss
from zoo_db.model import DB
from zoo_synth.layouts import LAYOUTS
from zoo_synth.special_blocks import contents, diagram_labels, machine_print

#: The kinds of page that are learnt from labels, and those that are rehearsed.
LABELLED = ({"layout": "prose", "width": 960, "height": 352}, {"layout": "scene", "width": 480, "height": 416})
REHEARSED = [
    {"layout": layout, "width": 576, "height": 448} for layout in ("form", "form", "receipt", "columns", "table")
]
#: The weight of matching the teacher.
REHEARSAL = 40


class Student(DB):
    def callbacks(self, tuning):
        return [FreezeBatchNorm()]

    def make_batches(self, samples, rng):
        rehearsed = [self.paper[rng.integers(len(self.paper))].draw_sample(rng) for _ in samples]
        [batch], [other] = super().make_batches(samples, rng), super().make_batches(rehearsed, rng)
        return [batch | {"taught": other["images"]}]

    def loss(self, network, batch):
        with torch.no_grad():
            theirs = self.teacher(batch["taught"])[0]
        ours = network(batch["taught"])[0]
        drift = functional.binary_cross_entropy_with_logits(ours, theirs.sigmoid())
        floor = functional.binary_cross_entropy_with_logits(theirs, theirs.sigmoid())
        return db_loss(*network(batch["images"]), batch) + REHEARSAL * (drift - floor)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start", default="db")
    parser.add_argument("--out", type=Path, required=True, help="a run folder; the weights go beside it")
    parser.add_argument("--minutes", type=float, required=True)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--learning-rate", type=float, default=1.5e-4)
    options = vars(parser.parse_args())
    model, out = zoo.load(options.pop("start"), device="cpu"), options.pop("out")
    logging.basicConfig(level=logging.INFO, format="%(message)s")

    LAYOUTS["prose"] = {machine_print: 6, contents: 4, diagram_labels: 1}
    config = model.config.model_dump() | {"crop": 288, "crops": 1}
    student = Student(Origin("db", "db", None, None, "cpu", False, model.registry), config)
    student.has_weights, student.teacher = True, copy.deepcopy(model.network).eval()
    student.network.load_state_dict(model.network.state_dict())
    student.paper = [zoo.load("synth-pages", **settings) for settings in REHEARSED]
    generators = [zoo.load("synth-pages", **settings) for settings in LABELLED]
    count = int(100 * options["minutes"])
    pages = [page for generator in generators for page in generator.samples(count, options["seed"])]
    validation = [page for generator in generators for page in generator.samples(40, stream=VALIDATION)]
    settings = {"optimizer": "muon", "weight_decay": 0, "batch_size": 4, "warmup": 0.03, "graph": False, "workers": 0}
    report = student.train(pages, val=validation, out=out, resume=True, **settings | options)

    last = load_file(out / "last.safetensors").items()
    model.network.load_state_dict({key.partition("/")[2]: value for key, value in last if key.startswith("network/")})
    model.to_weights(graph=False).write(out.with_suffix(".safetensors"))
    print(f"{report.samples_seen:,} pages in {report.seconds:.0f} s")


if __name__ == "__main__":
    main()
