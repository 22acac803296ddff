"""What a throw is taken to mean: the latest, with the other things that it may have been, and the next."""

from collections import Counter
from collections.abc import Collection, Iterator

from companion.referee import Ruling, points_rolled_on, ways, ways_ahead
from companion.rules import Game, Roll
from companion.rules.internal import in_turn, name_of
from companion.table.draft import sighting_in
from companion.table.taps import Story
from companion.table.views.answers import no_throw, thrown_again
from companion.table.views.shapes import Button, Inference, NextThrow
from companion.table.views.stories import button, led_to, moves_of, story_button, story_of, story_of_way
from companion.words import say

_MOST_STORIES = 4  # listed for each kind of way to a throw; ten dice have dozens of keeps


def inference_view(ruling: Ruling, index: int) -> tuple[Inference | None, Button | None]:
    """For the throw on line `index`. The button makes it a roll-on instead, where it may have been one."""
    sheet, throw = ruling.sheet, ruling.sheet.lines[index].piece
    sighting = sighting_in(ruling, throw)
    if sighting.on_screen:
        return None, None
    game, moves = led_to(sheet, index)
    roll = moves[-1]
    assert isinstance(roll, Roll)
    ours = story_button(game, throw, moves)
    rolled_on = points_rolled_on(sheet.before(index), roll) > 0
    by_kind: dict[str, list[Button]] = {}
    as_roll_on = None
    for way in ways(game, len(roll.dice)):
        other = story_button(game, throw, moves_of(way, roll))
        if way.has_odd != (roll.odd is not None) or other == ours or way.game.player in sighting.not_by:
            continue
        by_kind.setdefault(way.kind, []).append(other)
        if way.game.roll_on and way.kind == "roll_on" and not (as_roll_on or rolled_on):
            offer = way.game.roll_on
            label = say("roll_on.was", name=name_of(way.game), points=offer.points, count=offer.dice)
            as_roll_on = other | {"label": label}
    alternatives = [
        *_beside_kept_dice(ruling, game, index),
        *(other for alike in by_kind.values() for other in alike[:_MOST_STORIES]),
        *thrown_again(ruling, index),
        no_throw(throw),
    ]
    # A plain first throw needs no explaining, and nor does one after a bank that players tapped.
    told = rolled_on or in_turn(sheet.before(index)) or sheet.first_line(index) < index
    return {"text": story_of(game, moves), "told": told, "alternatives": alternatives}, as_roll_on


def next_throws(ruling: Ruling, computers: Collection[int]) -> Iterator[NextThrow]:
    """What typing so many dice would state. For each count, the usual story comes first."""
    game = ruling.sheet.game
    for count in range(1, game.rules.dice + 1):
        listed: Counter[object] = Counter()
        for way in ways_ahead(ruling, count):
            listed[way.kind, way.has_odd] += 1
            if way.game.player not in computers and listed[way.kind, way.has_odd] <= _MOST_STORIES:
                story = Story.of(way.moves, way.game).model_dump()
                yield {
                    "dice": count,
                    "has_odd": way.has_odd,
                    "label": story_of_way(game, way, count),
                    "story": story,
                }


def _beside_kept_dice(ruling: Ruling, game: Game, index: int) -> list[Button]:
    """A photo that was taken for a new turn may instead show the last keep beside the dice thrown on."""
    line = ruling.sheet.lines[index]
    shows_a_keep = any(Counter(keep.dice) < Counter(line.faces) for keep in game.keeps)
    is_photo = sighting_in(ruling, line.piece).source == "photo"
    if not (is_photo and shows_a_keep) or in_turn(ruling.sheet.games[index]):
        return []
    story = Story(player=game.player, begins_turn=False).model_dump()
    return [button(say("story.beside_kept", name=name_of(game)), "thrower", throw=line.piece, story=story)]
