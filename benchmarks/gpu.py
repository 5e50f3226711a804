"""Prediction from files and training on a GPU, each beside a plain eager float32 loop on the same card."""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count, cycle, islice
from pathlib import Path
from typing import Any

import torch

import zoo
from zoo.data.folders import files_in
from zoo.images import SUFFIXES
from zoo.parallel import cpu_count
from zoo.runtime.pytorch import TorchRunner
from zoo.training import Training
from zoo.training.batches import Chunks, stream_batches
from zoo.training.optimizers import label_tables, make_optimizer
from zoo.training.settings import Settings

#: Each model's data and batch size.
TRAINING = {"crnn": ("synth-lines", 256), "db": ("synth-pages", 8)}


def rate(work: Callable[[list[Path]], object], files: list[Path], total: int) -> float:
    started = time.perf_counter()
    work(list(islice(cycle(files), total)))
    return total / (time.perf_counter() - started)


def plain_predictor(name: str, device: str) -> Callable[[list[Path]], object]:
    """One file after another, and one call of the network for each page and each line."""
    model: Any = zoo.load(name, device="cpu")
    for part in getattr(model, "parts", {name: model}).values():
        part.use_graph(None)
        part.use_runner(TorchRunner(part.build_predictor(part.network).to(device), device))
    return lambda files: [model.predict(file) for file in files]


def predicting(name: str, unit: str, files: list[Path], total: int, device: str) -> None:
    model, plain, few = zoo.load(name, device=device), plain_predictor(name, device), max(1, total // 50)
    first, warm = (rate(model.predict, files, total) for _ in range(2))
    slow = max(rate(plain, files, few) for _ in range(2))
    print(
        f"{name} predicts {warm:,.0f} {unit}/s, {first:,.0f} on its first {total}; plain loop {slow:,.1f}", flush=True
    )


class Stopwatch:
    """Stands in for a model's loss, and counts steps once the loaders and cuDNN have had half the time to settle."""

    def __init__(self, loss: Callable[..., torch.Tensor]) -> None:
        self.loss = loss
        self.times: list[float] = []

    def __call__(self, *arguments: Any) -> torch.Tensor:
        self.times.append(time.perf_counter())
        return self.loss(*arguments)

    def steps_a_second(self, chunk: int) -> float:
        """Over whole chunks, since a chunk's batches are made together."""
        late = sum(moment > (self.times[0] + self.times[-1]) / 2 for moment in self.times)
        steps = max(chunk, late // chunk * chunk)
        return steps / (self.times[-1] - self.times[-1 - steps])


def plain_batches(chunks: Chunks) -> Iterator[dict[str, torch.Tensor]]:
    for number in count():
        chunk = chunks[number]
        assert isinstance(chunk, list)
        yield from ({name: torch.from_numpy(array) for name, array in batch.items()} for batch in chunk)


def plain_training(model: Any, data: Any, settings: Settings, workers: int, seconds: float) -> None:
    network = model.network.to(memory_format=torch.contiguous_format).train()
    optimizer = make_optimizer(network, settings, tables=label_tables(network, model.heads))
    chunks = Chunks(model, Training(settings, data, []))
    end = None
    for batch in stream_batches(chunks, 0, range(1), 1, workers, False) if workers else plain_batches(chunks):
        loss = model.loss(network, {name: value.to(model.device) for name, value in batch.items()})
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimizer.step()
        optimizer.zero_grad()
        loss.item()
        if time.perf_counter() > (end := end or time.perf_counter() + seconds):
            return


def training(name: str, seconds: float, device: str) -> None:
    generator, batch_size = TRAINING[name]
    data: Any = zoo.load(generator)
    rates = []
    for plain_workers in (None, 0, cpu_count() - 1):
        model: Any = zoo.load(name, device=device, pretrained=False)
        model.adapt([], data.known_labels())
        model.loss = stopwatch = Stopwatch(model.loss)
        chosen = model.training_defaults | {"batch_size": batch_size, "count": 10**9}
        if plain_workers is None:
            model.train(data, val=data.samples(2), minutes=seconds / 60, graph=False, **chosen)
        else:
            plain_training(model, data, Settings(**chosen), plain_workers, seconds)
        rates.append(batch_size * stopwatch.steps_a_second(model.batches_per_chunk))
    print(
        "{} trains on {:,.0f} samples/s; plain loop {:,.0f}, or {:,.0f} with our loader processes".format(name, *rates),
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, nargs="?", help="a folder of pages; by default, generated ones")
    parser.add_argument("--count", type=int, default=1000, help="pages to read, going round the folder")
    parser.add_argument("--seconds", type=float, default=8, help="of each training run")
    parser.add_argument("--only", choices=("predict", "train"))
    parser.add_argument("--device", default="cuda")
    options = parser.parse_args()
    if options.only != "train":
        with tempfile.TemporaryDirectory() as scratch:
            pages, lines = options.pages or Path(scratch, "pages"), Path(scratch, "lines")
            if not options.pages:
                zoo.load("synth-pages").generate(50, pages)
            zoo.load("synth-lines").generate(500, lines)
            predicting("ocr", "pages", files_in(pages, SUFFIXES), options.count, options.device)
            predicting("crnn", "lines", files_in(lines, SUFFIXES), 8 * options.count, options.device)
    if options.only != "predict":
        for name in TRAINING:
            training(name, options.seconds, options.device)


if __name__ == "__main__":
    main()
