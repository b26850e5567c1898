import numpy as np
from numpy.typing import NDArray

MARGIN: int

def trace(window: NDArray[np.uint8], left: int, top: int) -> NDArray[np.float64]: ...
