"""`zoo serve` under load, beside the library on the same inputs.

python benchmarks/serving.py ocr FOLDER_OF_PAGES --requests 2000
python benchmarks/serving.py textcnn TEXTS_ONE_A_LINE.txt
"""

import argparse
import asyncio
import json
import statistics
import time
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import psutil
from processes import listening

import zoo
from zoo.data.folders import files_in


class Answer(NamedTuple):
    status: int
    body: bytes
    seconds: float


def wire_form(model: str, contents: list[Any]) -> bytes:
    """A whole request, made beforehand: the clients share the server's CPUs, so they must cost little."""
    files = [("file", content) for content in contents]
    body: dict[str, Any] = {"json": {"text": contents}} if isinstance(contents[0], str) else {"files": files}
    request = httpx.Request("POST", f"http://localhost/predict/{model}", **body)
    head = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
    return f"POST {request.url.path} HTTP/1.1\r\n{head}\r\n".encode() + request.read()


async def send_all(port: int, requests: list[bytes], clients: int) -> list[Answer]:
    numbered, answers = enumerate(requests), {}

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for number, request in numbered:
            start = time.perf_counter()
            writer.write(request)
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            body = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
            answers[number] = Answer(int(head.split()[1]), body, time.perf_counter() - start)
        writer.close()

    await asyncio.gather(*(client() for _ in range(clients)))
    return [answers[number] for number in range(len(requests))]


def without_source(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [row | {"source": None} for row in rows]


def measure(model: zoo.Model[Any], inputs: list[Any], server: psutil.Process, port: int, options: Any) -> None:
    """The library and the server take turns, so that a busy machine slows both alike."""
    requests = [wire_form(model.name, [content]) for content in inputs]
    serial = [without_source(model.predict(content).rows()) for content in inputs]
    asyncio.run(send_all(port, requests[: options.clients], options.clients))

    order = list(islice(cycle(range(len(inputs))), options.requests))
    size = -(-len(order) // options.rounds)
    streaming = serving = 0.0
    streamed, answers, megabytes = 0, [], []
    for number, first in enumerate(range(0, len(order), size)):
        turn = order[first : first + size]
        if number % options.library_every == 0:
            start = time.perf_counter()
            streamed += sum(1 for _ in model.stream(inputs[index] for index in turn))
            streaming += time.perf_counter() - start
        start = time.perf_counter()
        answers += asyncio.run(send_all(port, [requests[index] for index in turn], options.clients))
        serving += time.perf_counter() - start
        megabytes.append(round(server.memory_info().rss / 1e6))

    good = [(index, answer) for index, answer in zip(order, answers, strict=True) if answer.status == 200]
    percentiles = statistics.quantiles((1000 * answer.seconds for answer in answers), n=100)
    figures = {
        "model": model.name,
        "requests": len(answers),
        "failed": len(answers) - len(good),
        "unlike_serial": sum(without_source(json.loads(answer.body)["results"]) != serial[i] for i, answer in good),
        "library_per_second": round(streamed / streaming, 1),
        "served_per_second": round(len(answers) / serving, 1),
        "share": round(len(answers) / serving / (streamed / streaming), 3),
        "median_ms": round(percentiles[49], 1),
        "p99_ms": round(percentiles[98], 1),
        "megabytes_after_each_round": megabytes,
    }
    print(json.dumps(figures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("inputs", type=Path)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--requests", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--library-every", type=int, default=1, metavar="N", help="time the library in every Nth round")
    options = parser.parse_args()

    model = zoo.load(options.model)
    inputs: list[Any]
    if model.task.input_kind == "text":
        inputs = options.inputs.read_text("utf-8").splitlines()
    else:
        inputs = [file.read_bytes() for file in files_in(options.inputs, model.task.suffixes)]
    with listening("serve") as (server, port):
        measure(model, inputs[: options.requests], psutil.Process(server), port, options)


if __name__ == "__main__":
    main()
