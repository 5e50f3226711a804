"""Each verb but `predict`, for every model that has it: as a whole command, and as a call in a warm process."""

import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from processes import ZOO, heading, row, run
from usual_inputs import data_for, parser_for, skipping

import zoo

#: How many samples a generator draws, by the task that they are for.
COUNTS = {"ocr": 20, "detection": 20, "recognition": 1000, "image-classification": 1000}
#: A verb, the command's arguments if it has a command, and the call.
Verbs = Iterator[tuple[str, tuple[object, ...], Callable[[], object]]]


def verbs_of(name: str, data: Path, scratch: Path) -> Verbs:
    model: Any = zoo.load(name, device="cpu")
    if model.entry.pretrained and isinstance(model, zoo.Generator):
        count = COUNTS[model.feeds[0]]
        yield "eval", (name, "--count", count), lambda: model.eval(count=count)
        arguments = (name, "--count", count, "--out", scratch / "drawn")
        yield "generate", arguments, lambda: model.generate(count, scratch / "again")
    elif model.entry.pretrained:
        yield "eval", (name, data_for(model, data)), lambda: model.eval(data_for(model, data))
    if "train" in model.verbs:
        samples = data_for(model, data)
        arguments = (name, samples, "--epochs", 1, "--out", scratch / "run")
        yield "train", arguments, lambda: model.train(samples, epochs=1, out=scratch / "call")
    if "save" in model.verbs:
        yield "save", (), lambda: model.save(scratch / "saved.safetensors")
    if "export" in model.verbs:
        ending = "" if isinstance(model, zoo.Pipeline) else ".onnx"
        yield "export", (scratch / "run", "--out", scratch / f"a{ending}"), lambda: model.export(scratch / f"b{ending}")


def cpu_seconds(call: Callable[[], object]) -> float:
    started = time.process_time()
    call()
    return time.process_time() - started


def main() -> None:
    parser = parser_for(__doc__, [entry.name for entry in zoo.list_models()])
    options = parser.parse_args()
    zoo.load("sigmoid", device="cpu", pretrained=False).train("synth-hanzi", count=64, epochs=1)  # Imports it all.
    columns = ("eval", "generate", "train", "export", "save")
    print("CPU seconds of the call; then of the command, with its peak MB.\n")
    heading("model", *columns)
    for name in options.models:
        cells = dict.fromkeys(columns, "")
        with skipping(name), tempfile.TemporaryDirectory() as scratch:
            for verb, arguments, call in verbs_of(name, options.data, Path(scratch)):
                cells[verb] = f"{cpu_seconds(call):.1f}"
                if arguments:
                    usage = run(*ZOO, verb, *arguments, "--device", "cpu")
                    cells[verb] += f"; {usage.cpu_seconds:.1f}, {usage.megabytes:,.0f}"
            row(f"`{name}`", *cells.values())


if __name__ == "__main__":
    main()
