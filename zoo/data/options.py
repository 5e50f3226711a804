"""How to read users' files where they do not say so themselves."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    #: "train" or "test": which half to take from data that has both.
    split: str = "train"
    encoding: str | None = None
    text_column: str | None = None
    label_column: str | None = None
