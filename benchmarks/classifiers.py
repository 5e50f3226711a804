"""The classifiers: the quick recipe against the classic, Muon's precision, and svm against scikit-learn."""

import argparse
import statistics
import sys
import time
import timeit
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, cast
from unittest.mock import patch

import numpy as np
from processes import seconds

import zoo
from zoo.cli.printing import print_table
from zoo.data.opening import open_data
from zoo.data.options import ReadOptions
from zoo.parallel import batched

#: A run is scored this often, with the clock stopped.
PROBE_STEPS = 50
GOAL = 0.99


def median_seconds(work: Callable[[], object], repeats: int) -> float:
    return statistics.median(seconds(work) for _ in range(repeats))


def samples_of(path: Path, model: Any, split: str) -> Any:
    return open_data(path, model.task, ReadOptions(split))


class GoalReached(Exception):
    pass


class Race:
    """Runs a recipe until the test accuracy reaches the goal. The test set only stops the clock."""

    def __init__(self, name: str, mnist: Path) -> None:
        import torch

        self.model = cast(Any, zoo.load(name, device="cpu", pretrained=False))
        self.train, test = (samples_of(mnist, self.model, split) for split in ("train", "test"))
        self.inputs = torch.tensor(self.model.encode(self.model.decode(test), None))
        self.targets = torch.tensor(self.model.targets(test)["targets"])
        self.often_wrong = torch.zeros(len(test))
        self.steps, self.paused, self.accuracy = 0, 0.0, 0.0

    def run(self, **settings: Any) -> float | None:
        """CPU seconds from the call of `train`, or None if the recipe ends short of the goal."""
        loss = self.model.loss

        def probed_loss(network: Any, batch: Any) -> Any:
            if self.steps and self.steps % PROBE_STEPS == 0:
                self.probe()
                network.train()
            self.steps += 1
            return loss(network, batch)

        self.model.loss = probed_loss
        started = time.process_time()
        with suppress(GoalReached):
            self.model.train(self.train, graph=False, **self.model.entry.recipe.settings | settings)
            self.probe()
        return time.process_time() - started - self.paused if self.accuracy else None

    def probe(self) -> None:
        import torch

        started, wrong = time.process_time(), 0
        with torch.no_grad(), torch.autocast("cpu", enabled=False):
            # The hardest images come first, so a network that is still short of the goal shows it soon.
            for indices in self.often_wrong.argsort(descending=True).split(250):
                missed = self.model.network.eval()(self.inputs[indices]).argmax(1) != self.targets[indices]
                self.often_wrong[indices] += missed
                wrong += int(missed.sum())
                if 1 - wrong / len(self.targets) < GOAL:
                    break
            else:
                self.accuracy = 1 - wrong / len(self.targets)
        self.paused += time.process_time() - started
        if self.accuracy:
            raise GoalReached


def quick(data: Path) -> None:
    """On one thread, whose CPU seconds depend little on what else the machine is doing."""
    import torch

    torch.set_num_threads(1)
    mnist = data / "handwriting" / "mnist"
    # The first run of a process pays for PyTorch's imports, which belong to neither recipe.
    zoo.load("mnist-cnn.quick", pretrained=False).train("synth-hanzi", count=64, epochs=1, graph=False)
    rows: list[tuple[str, ...]] = []
    fastest = None
    for name, precision in (("mnist-cnn.quick", "auto"), ("mnist-cnn.classic", "no"), ("mnist-cnn.classic", "auto")):
        race = Race(name, mnist)
        seconds = race.run(precision=precision)
        print(f"{name}, mixed precision {precision}: {race.steps} steps, {seconds} s", file=sys.stderr)
        fastest = fastest if rows else seconds
        ratio = f"{seconds / fastest:.1f}" if seconds and fastest else "-"
        rows.append(
            (name, precision, f"{race.steps}", f"{race.accuracy:.4f}", f"{seconds:.1f}" if seconds else "never", ratio)
        )
    print_table([("RECIPE", "MIXED PRECISION", "STEPS", "ACCURACY", "CPU SECONDS TO 99%", "TIMES QUICK"), *rows])


def muon(data: Path) -> None:
    """The optimiser's share of a training step, in each precision, on one thread. It needs no data."""
    import torch

    from zoo.training import optimizers
    from zoo.training.settings import Settings

    def step_seconds(model: Any) -> float:
        network, tables = model.network, optimizers.label_tables(model.network, model.heads)
        optimizer = optimizers.make_optimizer(network, Settings(optimizer="muon"), tables=tables)
        for parameter in network.parameters():
            parameter.grad = torch.randn_like(parameter)
        return statistics.median(timeit.repeat(optimizer.step, timer=time.process_time, number=1, repeat=3))

    torch.set_num_threads(1)
    rows = []
    for name in ("mnist-cnn", "hanzi-cnn", "db", "crnn"):
        model = zoo.load(name, device="cpu")
        chosen = step_seconds(model)
        with patch.object(optimizers, "has_bfloat16", return_value=True):
            rows.append((name, f"{chosen:.3f}", f"{step_seconds(model):.3f}"))
    print(f"This CPU has {'' if optimizers.has_bfloat16('cpu') else 'no '}bfloat16 instructions.")
    print_table([("MODEL", "CPU SECONDS, AS TRAINING CHOOSES", "IN BFLOAT16"), *rows])


def svm(data: Path) -> None:
    """Both are fitted to the same features. The machines alone run on one thread each."""
    from sklearn.svm import SVC

    model: Any = zoo.load("svm", device="cpu", pretrained=False)
    train, test = (samples_of(data / "handwriting" / f"hanzi-{split}.zip", model, split) for split in ("train", "test"))
    train = model.preload(train)
    model.train(train, val=train[::50])  # Validation sets only the sharpness of the probabilities.
    peer = SVC(C=model.config.C).fit(model.encode(model.decode(train), None), [sample.target for sample in train])
    row = race_machines(model, peer, model.decode(test))
    print_table([("AGREEMENT", "SVM/S", "SVC/S", "RATIO", "FROM IMAGES: SVM/S", "SVC/S", "RATIO"), row])


def race_machines(model: Any, peer: Any, images: list[Any]) -> list[str]:
    chunks = [model.encode(chunk, None) for chunk in batched(images, model.batch_size)]
    features = np.vstack(chunks)
    cells = [f"{np.mean(peer.predict(features) == [result.label for result in model.predict(images)]):.4f}"]
    for ours, theirs in (
        (lambda: [model.run({"inputs": chunk}) for chunk in chunks], lambda: peer.predict(features)),
        (lambda: model.predict(images), lambda: peer.predict(model.encode(images, None))),
    ):
        fast, slow = (len(images) / median_seconds(work, 5) for work in (ours, theirs))
        cells += [f"{fast:,.0f}", f"{slow:,.0f}", f"{fast / slow:.1f}"]
    return cells


def main() -> None:
    parts = {part.__name__: part for part in (quick, muon, svm)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="a folder with handwriting/mnist and handwriting/hanzi-{train,test}.zip"
    )
    parser.add_argument("--only", choices=parts, action="append")
    options = parser.parse_args()
    for name in options.only or parts:
        parts[name](options.data)
        print(flush=True)


if __name__ == "__main__":
    main()
