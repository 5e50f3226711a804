"""The contract that every model keeps, as code. In pytest: `assert_contract("my-model")`."""

import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from zoo.check import imports, learning, predicting, round_trips
from zoo.check.subject import Breach, Inapplicable, Subject
from zoo.data.opening import Data
from zoo.data.options import ReadOptions
from zoo.errors import MissingExtraError, without_warnings

__all__ = ["Outcome", "assert_contract", "check"]

#: Each returns what it found, or raises.
#: Learning comes early: a model without weights is checked with those that it learns there.
RULES = {
    "cheap import": imports.cheap_import,
    "verbs": predicting.verbs,
    "falling loss": learning.falling_loss,
    "result types": predicting.result_types,
    "batch invariance": predicting.batch_invariance,
    "order invariance": predicting.order_invariance,
    "evaluation": predicting.evaluation,
    "seeded samples": predicting.seeded_samples,
    "save and load": round_trips.save_and_load,
    "export parity": round_trips.export_parity,
}


@dataclass(frozen=True)
class Outcome:
    """How a model did on one rule."""

    rule: str
    status: Literal["passed", "failed", "skipped"]
    detail: str


def check(
    model: str | os.PathLike[str],
    *,
    data: "Data | None" = None,
    reading: ReadOptions | None = None,
    device: str = "auto",
    **config: Any,
) -> Iterator[Outcome]:
    """An outcome for each rule, as it is reached.

    `data` replaces the drawn examples. Other keywords override the model's settings, or those of training.
    """
    with tempfile.TemporaryDirectory() as scratch:
        subject = Subject(model, device, config, data, reading or ReadOptions(), Path(scratch))
        for name, rule in RULES.items():
            try:
                with without_warnings():
                    outcome = Outcome(name, "passed", rule(subject))
            except Inapplicable as reason:
                outcome = Outcome(name, "skipped", str(reason))
            except Breach as breach:
                outcome = Outcome(name, "failed", str(breach))
            except MissingExtraError:
                raise
            except Exception as error:  # A plugin's crash is a finding, and must not hide the other rules.
                outcome = Outcome(name, "failed", f"{type(error).__name__}: {' '.join(str(error).split()):.400}")
            yield outcome


def assert_contract(model: str | os.PathLike[str], **options: Any) -> list[Outcome]:
    """`check`, raising an AssertionError that lists every breach."""
    __tracebackhide__ = True
    outcomes = list(check(model, **options))
    if breaches := [f"\n  {outcome.rule}: {outcome.detail}" for outcome in outcomes if outcome.status == "failed"]:
        raise AssertionError(f"{model} breaks the contract:{''.join(breaches)}")
    return outcomes
