"""Sound, as the ear takes it."""

import numpy as np
from numpy.typing import NDArray

RATE = 16_000

Samples = NDArray[np.float32]
"""Mono, from -1 to 1, at `RATE` a second."""

Floats = NDArray[np.float32]
"""Anything that is worked out from samples."""
