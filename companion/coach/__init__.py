"""Private: exact odds and best play for any house rules."""

# For the environment of a process that solves a duel, whose products are too small to share among threads.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}
