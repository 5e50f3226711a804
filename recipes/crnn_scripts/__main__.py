"""One stage of teaching crnn the generators' whole alphabet on a CPU. Run again, it resumes."""

import argparse
import logging
from pathlib import Path

import numpy as np
import torch
from curriculum import Curriculum
from heads import imprint, start_like_relatives
from safetensors.torch import load_file
from student import Student, fused

import zoo
from zoo.data.opening import VALIDATION
from zoo.models.base import Origin
from zoo.registry.loading import Loader
from zoo_crnn.alphabet import is_ideograph
from zoo_crnn.preprocess import natural_width, normalise
from zoo_synth.alphabet import CHARACTERS, SIMPLIFIED, TRADITIONAL

#: Apart from those of training, validation and evaluation.
START_STREAM = 7


@torch.no_grad()
def frames_of(network, image):
    return network.forward_features(torch.tensor(normalise(image, natural_width(image)))[None, None])[0]


@torch.no_grad()
def grow(model, rng):
    """Give the model every character, each new one with a first guess at its row."""
    old, old_rows = set(model.labels), model.network.ideograph_head.out_features
    model.adapt([], CHARACTERS)
    network, reader = model.network, fused(model.network)
    start_like_relatives(network, model.labels, old)

    rows = {label: row for row, label in enumerate(model.labels[network.gate - 1 :])}
    sums, counts = torch.zeros(len(rows), model.config.rank), torch.zeros(len(rows))
    lines = zoo.load("synth-lines", wear="none", background="white", distortion="none")
    new = [label for label in rows if is_ideograph(label) and label not in old]
    groups = [SIMPLIFIED[::4], *([label for label in new if (label in TRADITIONAL) == kind] for kind in (True, False))]
    for group in 4 * groups:
        for text in np.array_split(rng.permutation(list(group)), len(group) // 12):
            features = frames_of(reader, lines.predict("".join(text)).image)
            gated = network.plain_head(features).argmax(1) == network.gate
            peaks = features[gated & ~gated.roll(1)]
            if len(peaks) == len(text):
                sums[[rows[label] for label in text]] += network.squeeze(peaks)
                counts[[rows[label] for label in text]] += 1
    imprint(network.ideograph_head, sums / counts.clamp(min=1)[:, None], counts.nonzero()[:, 0], old_rows)


@torch.no_grad()
def as_student(model, teacher, samples):
    student = Student(
        Origin("crnn", "crnn", None, None, model.device, False, model.registry), model.config.model_dump()
    )
    student.labels, student.has_weights, student.teacher = model.labels, True, teacher
    network, reader = model.network, fused(model.network)
    student.network.load_state_dict(network.state_dict(), strict=False)
    features = torch.cat([frames_of(reader, sample.input) for sample in samples])
    best = network.plain_head(features).argmax(1)
    few_blanks = (best > 0) | (torch.arange(len(best)) % 6 == 0)
    student.network.plain_head.start_from(network.plain_head, features[few_blanks])
    student.network.ideograph_head.start_from(network.ideograph_head, network.squeeze(features[best == network.gate]))
    return student


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teacher", required=True, help="crnn's weights of release 0.1.0")
    parser.add_argument("--start", help="an earlier stage's weights; by default, the teacher's")
    parser.add_argument("--out", type=Path, required=True, help="a run folder; the weights go beside it")
    parser.add_argument("--minutes", type=float, required=True)
    parser.add_argument("--seed", type=int, required=True, help="give each stage its own, or it repeats samples")
    parser.add_argument("--learning-rate", type=float, default=3e-4)
    parser.add_argument("--rehearsal", type=float, default=1, help="multiplies the weight of English and Chinese")
    parser.add_argument("--batch-size", type=int, default=48)
    parser.add_argument("--workers", type=int)
    options = vars(parser.parse_args())
    teacher, start, out = (options.pop(key) for key in ("teacher", "start", "out"))
    logging.basicConfig(level=logging.INFO, format="%(message)s")

    model = zoo.load(start or teacher)
    lines = Curriculum(Origin("synth-lines", "synth-lines", None, None, "cpu", False, Loader()), {})
    lines.rehearsal = options.pop("rehearsal")
    if not start:
        grow(model, np.random.default_rng(0))
        model.to_weights(graph=False).write(out.with_suffix(".start.safetensors"))
    student = as_student(model, zoo.load(teacher), lines.samples(900, stream=START_STREAM))
    validation = lines.samples(600, stream=VALIDATION)
    settings = {"optimizer": "muon", "weight_decay": 0, "warmup": 0.02, "count": 20_000, "min_steps": 0, "graph": False}
    report = student.train(lines, val=validation, out=out, resume=True, **settings | options)

    # The last weights: validation holds too few lines to tell the annealed ones from those that a stage starts with.
    last = load_file(out / "last.safetensors").items()
    student.network.load_state_dict({key.partition("/")[2]: value for key, value in last if key.startswith("network/")})
    model.network.load_state_dict(student.network.state_dict(), strict=False)
    for name in ("plain_head", "ideograph_head"):
        getattr(student.network, name).write_to(getattr(model.network, name))
    model.to_weights(graph=False).write(out.with_suffix(".safetensors"))
    print(f"{report.samples_seen:,} lines in {report.seconds:.0f} s")


if __name__ == "__main__":
    main()
