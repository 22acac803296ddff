"""What is stored: the SQLite file, each game's log, the people, the settings, summaries and exports."""

from companion.records.computers import Computers, computers_in, computers_key
from companion.records.csv_sheet import as_csv
from companion.records.errors import Damaged, NewerFormat, Refused, Stale, StorageError
from companion.records.game_file import as_game_file, started_in
from companion.records.games import Games, PastGame
from companion.records.imported import from_game_file, typed_dice
from companion.records.last_table import KnownPlayers, SeatSetup, known_players, seat_setups
from companion.records.lineup import Lineup
from companion.records.listing import ListedGame, listing
from companion.records.log import COMPUTERS_MOVE, SECOND_LOOK, Entry, Label, entry_text
from companion.records.match import Match
from companion.records.matching import (
    Answers,
    WhoIs,
    add_people_of,
    people_key,
    questions_about,
    visitors_in,
    welcome,
)
from companion.records.names import free_name, name_key, visible
from companion.records.people import COLOURS, CoachLevel, People, Person, PersonView
from companion.records.rounds import rounds_of
from companion.records.same_game import Relation, positions, relation
from companion.records.schema import GameRow
from companion.records.settings import Settings
from companion.records.spreadsheet import write_spreadsheet
from companion.records.statistics import HeadToHead, Statistics, head_to_head, scores_alone, statistics
from companion.records.store import Store, has_write_ahead_log, is_database
from companion.records.summaries import Summary, summary
