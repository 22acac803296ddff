"""The game as the page draws it and the caller says it. The page computes no score and words no rule."""

from companion.table.views.advice import Advice, advice_view
from companion.table.views.game import game_view
from companion.table.views.review import Judge, ReviewView, review_view
from companion.table.views.setup import CheckedRules, SetupView, rules_view, setup_view
from companion.table.views.shapes import ActionData, GameView, RulesData, SheetView
from companion.table.views.sheet import sheet_view
