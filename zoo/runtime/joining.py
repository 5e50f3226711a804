"""Joins the batches that several threads send to a GPU, since a call costs far more there than a row does."""

import threading
from concurrent.futures import Future
from dataclasses import dataclass, field

import numpy as np

from zoo.arrays import Array, Batch
from zoo.errors import ZooError
from zoo.parallel import pool
from zoo.runtime import Runner

#: No batch is added to one that already holds this many input values.
FULL = 2**22


@dataclass(eq=False)
class _Request:
    batch: Batch
    outputs: "Future[list[Array]]" = field(default_factory=Future)

    @property
    def rows(self) -> int:
        return len(next(iter(self.batch.values())))

    @property
    def row_shapes(self) -> list[tuple[int, ...]]:
        return [array.shape[1:] for array in self.batch.values()]


class JoiningRunner:
    """Nothing waits for company: what arrived while the card was busy goes next, together."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._waiting: list[_Request] = []
        self._lock = threading.Lock()

    def __call__(self, batch: Batch) -> list[Array]:
        request = _Request(batch)
        with self._lock:
            self._waiting.append(request)
        pool("joining", 1).submit(self._serve)
        return request.outputs.result()

    def _serve(self) -> None:
        group: list[_Request] = []
        with self._lock:
            room = FULL
            for request in list(self._waiting):
                if room > 0 and (not group or request.row_shapes == group[0].row_shapes):
                    self._waiting.remove(request)
                    group.append(request)
                    room -= sum(array.size for array in request.batch.values())
        if group:
            self._run(group)

    def _run(self, group: list[_Request]) -> None:
        ends = np.cumsum([request.rows for request in group]).tolist()
        # Rows are repeated up to one of four counts an octave: with few shapes, cuDNN's plans are reused.
        step = 1 << max(0, ends[-1].bit_length() - 3)
        rows = np.arange(ends[-1] + -ends[-1] % step) % ends[-1]
        try:
            outputs = self._runner(
                {name: np.concatenate([request.batch[name] for request in group])[rows] for name in group[0].batch}
            )
        except Exception as error:
            if isinstance(error, ZooError) and len(group) > 1:  # Each may still fit in memory by itself.
                for request in group:
                    self._run([request])
            else:
                for request in group:
                    request.outputs.set_exception(error)
        else:
            for request, end in zip(group, ends, strict=True):
                request.outputs.set_result([output[end - request.rows : end] for output in outputs])
