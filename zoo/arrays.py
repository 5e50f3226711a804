"""Names for the array types that pass between the core and plugins."""

from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt

__all__ = ["Array", "Batch", "Rng"]

#: Any NumPy array. An image is bytes, as (height, width) or RGB (height, width, 3).
Array: TypeAlias = npt.NDArray[Any]
#: Named arrays: a network's inputs, with its targets when training.
Batch: TypeAlias = dict[str, Array]
#: The source of all randomness, so that a seed repeats a run.
Rng: TypeAlias = np.random.Generator
