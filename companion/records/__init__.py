"""What is stored: the SQLite file, each game's log, the settings, summaries and exports."""

from companion.records.computers import Computers, computers_in, computers_key
from companion.records.errors import Refused, Stale, StorageError
from companion.records.files import as_csv, as_game_file, from_game_file, typed_dice
from companion.records.log import COMPUTERS_MOVE, Entry, Label, entry_text
from companion.records.match import Match
from companion.records.settings import COLOURS, CoachLevel, Settings
from companion.records.store import Store
from companion.records.summaries import Summary, listing, own_score, statistics, summary

__all__ = [
    "COLOURS",
    "COMPUTERS_MOVE",
    "CoachLevel",
    "Computers",
    "Entry",
    "Label",
    "Match",
    "Refused",
    "Settings",
    "Stale",
    "StorageError",
    "Store",
    "Summary",
    "as_csv",
    "as_game_file",
    "computers_in",
    "computers_key",
    "entry_text",
    "from_game_file",
    "listing",
    "own_score",
    "statistics",
    "summary",
    "typed_dice",
]
