"""Everything about a training run that is not the model or the data."""

import os
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from zoo.schema import Strict

PathText = Annotated[str, BeforeValidator(lambda value: os.fspath(value) if isinstance(value, os.PathLike) else value)]


class Settings(Strict):
    epochs: int = Field(10, ge=1)
    #: Small data gets further epochs until it has had this many steps, unless `epochs` is asked for.
    min_steps: int = Field(0, ge=0)
    #: Train for this long instead of for `epochs`; the schedule follows the clock.
    minutes: float | None = Field(None, gt=0)
    #: How many of a generator's samples make an epoch. None is seen twice.
    count: int = Field(10_000, ge=1)
    #: For each process.
    batch_size: int = Field(64, ge=1)
    #: Batches summed into each step.
    accumulate: int = Field(1, ge=1)
    optimizer: Literal["adamw", "adam", "muon", "sgd"] = "adamw"
    learning_rate: float = Field(1e-3, gt=0)
    weight_decay: float = Field(0.01, ge=0)
    #: The decay of the optimiser's running mean of gradients; by default, the optimiser's own.
    momentum: float | None = Field(None, ge=0, lt=1)
    #: The largest gradient norm.
    clip: float | None = Field(5.0, gt=0)
    schedule: Literal["one-cycle", "plateau", "constant"] = "one-cycle"
    #: The share of a one-cycle run in which the rate rises.
    warmup: float = Field(0.05, ge=0, lt=1)
    #: Stop after this many epochs without a better validation score.
    patience: int | None = Field(None, ge=1)
    #: For classifiers: a model to learn from, by name or path.
    teacher: PathText | None = None
    #: How much the teacher's probabilities are softened (by default, as suits it), and their share of the loss.
    temperature: float | None = Field(None, gt=0)
    alpha: float = Field(0.7, ge=0, le=1)
    #: The share of the data held out when no validation data is given.
    val_split: float = Field(0.1, gt=0, lt=1)
    #: "auto" is bfloat16 where the hardware has it, float16 on older GPUs, and otherwise float32.
    precision: Literal["auto", "no", "bf16", "fp16"] = "auto"
    #: Loader processes. By default one for each spare CPU when a GPU trains, and otherwise none.
    workers: int | None = Field(None, ge=0)
    #: Whether to end by building the CPU graph.
    graph: bool = True
    seed: int = Field(0, ge=0)


def settings_apart(given: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Those of `--set`'s values that are for training, and the rest, which are the model's."""
    training = {key: value for key, value in given.items() if key in Settings.model_fields}
    return training, {key: value for key, value in given.items() if key not in training}
