"""What happened between one throw and the next, in words and as a button that says so."""

from collections.abc import Sequence

from companion.referee import Line, Sheet, Way, points_rolled_on
from companion.rules import Bank, Game, Keep, Move, Roll, play
from companion.rules.internal import ending, in_turn, name_of, turn_of
from companion.table.taps import Story
from companion.table.views.shapes import Button
from companion.words import say


def button(label: str, kind: str, **fields: object) -> Button:
    return {"label": label, "action": {"type": kind, **fields}}


def seen_faces(line: Line) -> list[int]:
    return [die.face for die in line.dice if die.key is not None]


def story_of(game: Game, moves: Sequence[Move]) -> str:
    """For the moves up to and with a throw, such as "A kept 1 5 and banked 450; B rolled on 450"."""
    *before, roll = moves
    assert isinstance(roll, Roll)
    after = _after(game, before)
    thrower = turn_of(after, roll.player)
    if any(isinstance(move, Roll) for move in before):
        return say("story.after_missed", name=name_of(thrower))
    if in_turn(after):
        how = "hot" if len(roll.dice) == game.rules.dice else "on"
        return _with_keep(how, game, before)
    points = points_rolled_on(thrower, roll)
    then = say("story.rolled_on" if points else "story.fresh", name=name_of(thrower), points=points)
    return say("story.both", first=story_of_ending(game, before), then=then) if before else then


def story_of_way(game: Game, way: Way, count: int) -> str:
    """The same for a throw of `count` dice that is yet to be made."""
    roll = Roll((1,) * count)
    return story_of(game if way.moves else way.game, moves_of(way, roll))


def story_of_ending(game: Game, moves: Sequence[Move]) -> str:
    """For moves that end the turn of `game`'s player."""
    after = _after(game, moves)
    points = after.players[game.player].total - game.players[game.player].total
    if ending(after) != "bank":
        return say("story.nothing", name=name_of(game))
    return _with_keep("banked", game, moves, points=points)


def story_button(game: Game, throw: int, moves: Sequence[Move], label: str | None = None) -> Button:
    """It states those moves, which end with the throw."""
    story = stated_story(game, moves).model_dump()
    return button(label or story_of(game, moves), "thrower", throw=throw, story=story)


def stated_story(game: Game, moves: Sequence[Move]) -> Story:
    *before, roll = moves
    return Story.of(before, turn_of(_after(game, before), roll.player))


def moves_of(way: Way, roll: Roll) -> tuple[Move, ...]:
    return (*way.moves, Roll(roll.dice, roll.odd, player=None if way.kind == "on" else way.game.player))


def led_to(sheet: Sheet, index: int) -> tuple[Game, list[Move]]:
    """The moves that led to the throw on line `index`, tapped or not, with that throw; and the game
    before."""
    start = sheet.first_line(index)
    while start and (sheet.lines[start - 1].rolls_on or isinstance(sheet.lines[start - 1].move, Keep | Bank)):
        start -= 1
    return sheet.games[start], [line.move for line in sheet.lines[start : index + 1] if line.move]


def _after(game: Game, moves: Sequence[Move]) -> Game:
    for move in moves:
        game = play(game, move)
    return game


def _with_keep(code: str, game: Game, moves: Sequence[Move], **values: object) -> str:
    keep = next((move for move in moves if isinstance(move, Keep)), None)
    if keep is None:
        return say(f"story.{code}", name=name_of(game), **values)
    kept = say("story.keep_odd" if keep.odd else "dice", dice=keep.dice)
    return say(f"story.kept_{code}", name=name_of(game), kept=kept, **values)
