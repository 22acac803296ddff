"""The live game: taps and observations come in, are committed, and then screens are told."""

from companion.records import Refused, Stale, StorageError
from companion.table.table import Table
from companion.table.views import ActionData, Advice, GameView, SheetView, TableView, advice_view

__all__ = [
    "ActionData",
    "Advice",
    "GameView",
    "Refused",
    "SheetView",
    "Stale",
    "StorageError",
    "Table",
    "TableView",
    "advice_view",
]
