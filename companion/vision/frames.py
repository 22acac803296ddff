"""The one type for a picture in colour: from a camera or a photo, whole or cropped."""

import numpy as np
from numpy.typing import NDArray

Frame = NDArray[np.uint8]  # (height, width, 3), BGR
