"""What people call the parts of their data."""

from collections.abc import Iterable
from pathlib import Path

TRAIN, TEST, VALIDATION = ("train", "training"), ("test", "testing"), ("val", "valid", "validation", "dev")
SPLIT_NAMES = TRAIN + TEST + VALIDATION


def split_folder(folders: Iterable[Path], split: str) -> Path | None:
    """The folder for `split`, if some are named for training and some for scoring. Testing goes before validation."""
    named = {folder.name.lower(): folder for folder in folders}
    train, test = ([named[name] for name in names if name in named] for names in (TRAIN, TEST + VALIDATION))
    return (train if split == "train" else test)[0] if train and test else None
