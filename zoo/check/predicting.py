"""The rules for a model's verbs and results."""

import json
import math
from collections.abc import Callable, Iterator
from typing import Any

from zoo.check.subject import Breach, Subject, require_same
from zoo.errors import ZooError
from zoo.models.generator import Generator


def verbs(subject: Subject) -> str:
    model = subject.model
    if model.entry and model.entry.task != model.task_name:
        raise Breach(f"its registry entry says {model.entry.task}, and it does {model.task_name}")
    calls: dict[str, Callable[[], object]] = {
        "predict": lambda: model.predict(""),
        "eval": lambda: model.eval([]),
        "train": lambda: model.train([]),
        "save": lambda: model.save(subject.scratch / "refused.safetensors"),
        "export": lambda: model.export(subject.scratch / "refused.onnx"),
        "generate": lambda: model.generate(1),
    }
    for verb, call in calls.items():
        if verb not in model.verbs:
            _require_refusal(call, f"`{verb}`, which is not among its verbs,")
    if not subject.trained:
        _require_refusal(model.check_ready, "predicting without weights")
    return ", ".join(model.verbs)


def _require_refusal(call: Callable[[], object], what: str) -> None:
    try:
        call()
    except ZooError:
        return
    except Exception as error:
        raise Breach(f"{what} raises {error!r} and not a ZooError") from None
    raise Breach(f"{what} is not refused")


def result_types(subject: Subject) -> str:
    model = subject.able_to("predict")
    wanted = model.task.result_class
    for result in subject.results:
        if not isinstance(result, wanted):
            raise Breach(f"it returns a {type(result).__name__}, and the task's result is a {wanted.__name__}")
        try:
            rows = json.loads(json.dumps(result.rows(), allow_nan=False))
        except (TypeError, ValueError) as error:
            raise Breach(f"a result is not JSON: {error}") from None
        for key, value in _members(rows):
            if not _is_valid(key, value):
                raise Breach(f"a result's {key} is {value!r:.80}")
    _require_refusal(lambda: model.predict(b"neither an image nor a text"), "a bad input")
    return wanted.__name__


def _members(value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, list):
        for item in value:
            yield from _members(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield key, item
            yield from _members(item) if key != "scores" else ()  # Its keys are users' labels.


def _is_valid(key: str, value: Any) -> bool:
    if key in ("source", "text", "label"):
        return isinstance(value, str)
    if key == "confidence":
        return isinstance(value, int | float) and 0 <= value <= 1
    if key == "scores":
        return isinstance(value, dict) and all(_is_valid("confidence", score) for score in value.values())
    if key == "polygon":
        return len(value) >= 3 and all(isinstance(point, list) and len(point) == 2 for point in value)
    return True


def batch_invariance(subject: Subject) -> str:
    model = subject.able_to("predict")
    return require_same([model.predict(one) for one in subject.inputs], subject.results, "in a batch")


def order_invariance(subject: Subject) -> str:
    model = subject.able_to("predict")
    return require_same(subject.results, model.predict(subject.inputs[::-1])[::-1], "with the order")


def evaluation(subject: Subject) -> str:
    model = subject.able_to("eval")
    metrics = (model.eval(count=4) if isinstance(model, Generator) else model.eval(subject.labelled()[:4])).metrics
    if not metrics or not all(isinstance(value, int | float) and 0 <= value < math.inf for value in metrics.values()):
        raise Breach(f"its metrics are not fractions: {metrics}")
    return ", ".join(metrics)


def seeded_samples(subject: Subject) -> str:
    model = subject.able_to("generate")
    return require_same(model.generate(2, seed=1), model.generate(2, seed=1), "under the same seed")
