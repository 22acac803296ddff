"""The earlier name of `transfers`, until `table.py` imports that."""

from companion.table.transfers import Transfers

Files = Transfers
