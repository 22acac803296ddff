"""A table companion for the dice game 10,000.

`companion.rules` is the public library. Every other package is private.
"""

import os

# These libraries read their settings when first imported, so they are set before any of our modules loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")  # or Windows takes minutes to open
