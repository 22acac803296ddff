"""What is stored: the SQLite file, each game's log, the settings, summaries and exports."""

from companion.records.computers import Computers, computers_in, computers_key
from companion.records.csv_sheet import as_csv
from companion.records.errors import Damaged, NewerFormat, Refused, Stale, StorageError
from companion.records.game_file import as_game_file, from_game_file, started_in, typed_dice
from companion.records.games import Games, PastGame, known_as
from companion.records.lineup import Lineup
from companion.records.log import COMPUTERS_MOVE, Entry, Label, entry_text
from companion.records.match import Match
from companion.records.names import name_key, visible
from companion.records.rounds import rounds_of
from companion.records.settings import COLOURS, CoachLevel, Settings
from companion.records.spreadsheet import write_spreadsheet
from companion.records.statistics import (
    HeadToHead,
    KnownPlayers,
    Person,
    PersonView,
    Statistics,
    head_to_head,
    scores_alone,
    statistics,
)
from companion.records.store import GameRow, Store, is_database
from companion.records.summaries import ListedGame, Summary, listing, own_score, summary
