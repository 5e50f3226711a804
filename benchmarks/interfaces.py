"""`predict` for each model through Python, the command line and HTTP, beside its graphs on plain ONNX Runtime."""

import asyncio
import math
import shutil
import statistics
import sys
import tempfile
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

from processes import ZOO, heading, listening, peak_megabytes, row, run, seconds
from serving import send_all, wire_form
from usual_inputs import inputs_for, parser_for, repeated, skipping, trained

import zoo
from zoo.parallel import batched
from zoo.runtime.onnx_runtime import onnxruntime
from zoo.serving.bodies import MAX_INPUTS

COLD = "import sys, zoo; zoo.load(sys.argv[1]).predict(sys.argv[2])"
CLIENTS = 4


def drain(model: zoo.Model[Any], inputs: list[str]) -> None:
    deque(model.stream(inputs), 0)


def plain_runtime(name: str, inputs: list[str]) -> Callable[[], object] | None:
    """The very arrays that the model's graphs get, through sessions with default settings. No reading or decoding."""
    model, calls = zoo.load(name, device="cpu"), []
    for part in model.parts.values() or [model]:
        if not getattr(part, "backend", "").startswith("onnxruntime") or not isinstance(part, zoo.NeuralModel):
            return None
        session = onnxruntime.InferenceSession(part.to_weights().graph.onnx)
        own = zoo.OnnxRunner(part.graph.onnx)
        part.use_runner(lambda batch, session=session, own=own: calls.append((session, batch)) or own(batch))
    drain(model, inputs)
    return lambda: [
        session.run(None, {at.name: batch[at.name] for at in session.get_inputs()}) for session, batch in calls
    ]


def post(port: int, requests: list[bytes], clients: int = CLIENTS) -> float:
    """The median seconds for a request."""
    answers = asyncio.run(send_all(port, requests, clients))
    assert all(answer.status == 200 for answer in answers), answers[0].body[:500]
    return statistics.median(answer.seconds for answer in answers)


def measure(name: str, options: Any, scratch: Path) -> None:
    model = zoo.load(name, device="cpu")
    few, is_text = inputs_for(model, options.data), model.task.input_kind == "text"
    calls = min(51, math.ceil(0.3 / min(seconds(model.predict, few[0]) for _ in range(2))))
    one = statistics.median(seconds(model.predict, few[0]) for _ in range(calls))
    trial = repeated(few, math.ceil(0.3 / one))
    count = max(2 * CLIENTS, round(options.seconds * len(trial) / seconds(drain, model, trial)))
    inputs = repeated(few, count)
    if is_text:
        (piped := scratch / "texts").write_text("".join(f"{text}\n" for text in inputs), "utf-8")
    else:  # The command takes each file once, so each must be a file of its own.
        piped = None
        inputs = [shutil.copy(path, f"{scratch}/{number}{Path(path).suffix}") for number, path in enumerate(inputs)]
    contents = inputs if is_text else [Path(path).read_bytes() for path in inputs]
    requests = [wire_form(name, part) for part in batched(contents, min(MAX_INPUTS, math.ceil(count / CLIENTS)))]
    single, command = [wire_form(name, contents[:1])], (*ZOO, "predict", name, "--format", "json", "--device", "cpu")
    share = inputs[: math.ceil(count / 4)]
    plain = plain_runtime(name, share)

    python_cold = run(sys.executable, "-c", COLD, name, few[0])
    with listening("serve") as (server, port):
        http_cold, http_one = post(port, single), post(port, single * calls, 1)
        # They take turns and the best of each counts, since a busy machine only ever adds time.
        rounds = [
            (
                seconds(drain, model, inputs),
                seconds(post, port, requests),
                seconds(plain) * count / len(share) if plain else math.nan,
                run(*command, "--", few[0]),
                run(*command, "-" if is_text else scratch, stdin=piped),
            )
            for _ in range(options.rounds)
        ]
        http_peak = peak_megabytes(server)
    library, http, runtime, cli_cold, cli = map(min, zip(*rounds, strict=True))
    assert cli.printed.count("\n") == count
    row(
        f"`{name}`",
        *(python_cold.seconds, cli_cold.seconds, http_cold, 1000 * one, 1000 * http_one),
        *(f"{count:,}", count / library, (cli.seconds - cli_cold.seconds) / (library - one), http / library),
        *(runtime / library if plain else "", round(python_cold.megabytes), round(cli.megabytes), round(http_peak)),
    )


def main() -> None:
    parser = parser_for(__doc__, trained())
    parser.add_argument("--seconds", type=float, default=2, help="how long the library takes over the many inputs")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    listing = min(run(*ZOO, "list") for _ in range(options.rounds))
    print(f"`zoo list` takes {listing.seconds:.2f} s and {listing.megabytes:.0f} MB.\n")
    heading(
        *("model", "cold, s: Python", "cold, s: CLI", "cold, s: HTTP", "warm, ms: Python", "warm, ms: HTTP"),
        *("many: inputs", "many: a second, in Python", "many: CLI's time ÷ Python's", "many: HTTP's time ÷ Python's"),
        *("many: graphs' time ÷ Python's", "peak MB: Python, one", "peak MB: CLI, many", "peak MB: HTTP, many"),
    )
    for name in options.models:
        with skipping(name), tempfile.TemporaryDirectory() as scratch:
            measure(name, options, Path(scratch))


if __name__ == "__main__":
    main()
