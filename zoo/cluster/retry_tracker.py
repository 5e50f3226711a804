"""An actor beside the driver, which keeps what must outlast the workers: the model, and what each had in hand."""

from collections import Counter
from collections.abc import Hashable


class RetryTracker:
    def __init__(self, bundle: bytes) -> None:
        self._bundle = bundle
        self._unfinished: Counter[Hashable] = Counter()

    def bundle(self) -> bytes:
        return self._bundle

    def begin(self, work: Hashable) -> int:
        """How many workers began `work` before, and did not finish it."""
        self._unfinished[work] += 1
        return self._unfinished[work] - 1

    def finish(self, work: Hashable) -> None:
        del self._unfinished[work]
