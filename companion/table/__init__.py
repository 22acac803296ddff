"""The live game: taps and observations come in, are committed, and then screens are told."""

from companion.records import Refused, Stale, StorageError
from companion.table.table import Table

__all__ = ["Refused", "Stale", "StorageError", "Table"]
