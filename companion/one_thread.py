"""The environment of a process that solves a duel, whose products are too small to share among threads.

It must be set before NumPy loads, so it stands apart from the coach.
"""

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}
