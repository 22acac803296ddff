"""The live game: taps and observations come in, are committed, and then screens are told."""

from companion.records import Refused, Stale, StorageError
from companion.table.table import Table
from companion.table.views import ActionData, GameView, SheetView, TableView

__all__ = ["ActionData", "GameView", "Refused", "SheetView", "Stale", "StorageError", "Table", "TableView"]
