"""An actor beside the driver, which keeps what must outlast the workers: the model, and what each had in hand."""

from collections import Counter
from collections.abc import Hashable


class Clerk:
    def __init__(self, parcel: bytes) -> None:
        self._parcel = parcel
        self._unfinished: Counter[Hashable] = Counter()

    def parcel(self) -> bytes:
        return self._parcel

    def begin(self, work: Hashable) -> int:
        """How many workers began `work` before, and did not finish it."""
        self._unfinished[work] += 1
        return self._unfinished[work] - 1

    def finish(self, work: Hashable) -> None:
        del self._unfinished[work]
