"""The real program, which also prints when the tracker hands the table an observation."""

import time

from companion.cli import main
from companion.table import Table

see = Table.see


def timed_see(table, observation, inspection):
    print("decided", time.monotonic(), flush=True)  # this clock is the same in every process
    see(table, observation, inspection)


if __name__ == "__main__":
    Table.see = timed_see
    main()
