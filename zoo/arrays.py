"""Names for the array types that pass between the core and plugins."""

from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt

Array: TypeAlias = npt.NDArray[Any]
#: Named arrays: a network's inputs, with its targets when training.
Batch: TypeAlias = dict[str, Array]
Rng: TypeAlias = np.random.Generator
