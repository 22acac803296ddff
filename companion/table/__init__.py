"""The live game: taps and observations come in, are committed, and then screens are told."""

from companion.records import ListedGame, Refused, Stale, Statistics, StorageError
from companion.table.importing import Imported
from companion.table.other_turns import WouldChange
from companion.table.table import Table, TableView, ThrowPicture
from companion.table.transfers import Progress, Transfers
from companion.table.views import (
    ActionData,
    Advice,
    CheckedRules,
    GameView,
    ReviewView,
    RulesData,
    SetupView,
    SheetView,
    advice_view,
)
