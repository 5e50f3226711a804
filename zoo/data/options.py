"""How to read users' files where they do not say so themselves."""

from dataclasses import dataclass, fields
from typing import Any, Self

__all__ = ["ReadOptions"]


@dataclass(frozen=True)
class ReadOptions:
    """What `Task.read` is told of the files that it reads."""

    #: "train" or "test": which half to take from data that has both.
    split: str = "train"
    encoding: str | None = None
    text_column: str | None = None
    label_column: str | None = None

    @classmethod
    def apart_from(cls, options: dict[str, Any]) -> tuple[Self, dict[str, Any]]:
        """Those of `train`'s keywords that are for reading, and the rest. None means not given."""
        rest = {key: value for key, value in options.items() if value is not None}
        return cls(**{field.name: rest.pop(field.name) for field in fields(cls) if field.name in rest}), rest
