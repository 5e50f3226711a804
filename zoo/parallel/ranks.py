"""This process's place in a run that `torchrun` or `accelerate launch` started."""

import os


def is_launched() -> bool:
    return int(os.environ.get("LOCAL_RANK", -1)) >= 0


def is_first() -> bool:
    """Whether this process is the one that prints and writes."""
    return not is_launched() or os.environ.get("RANK", "0") == "0"
