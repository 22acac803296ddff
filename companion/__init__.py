"""A table companion for the dice game 10,000.

`companion.rules` is the public library. Every other package is private.
"""

import os

__version__ = "0.2.0"

# ONNX Runtime reads this when first imported, so it is set before any of our modules loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
