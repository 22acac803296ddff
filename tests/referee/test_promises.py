"""What players tap is never overruled: seeded games under random presets, with the taps that the page
makes."""

import random
import sqlite3
from contextlib import closing, suppress

import pytest

from companion.rules import Rules, new_game, replay
from companion.table import Refused
from tests.kit.page_players import (
    any_correction,
    any_preset,
    press_a_button,
    spoilt_observations,
    type_a_game,
)
from tests.kit.simulated_table import true_throws
from tests.kit.tabletop import Tabletop


def games(count):
    """One test for every twenty seeds, so that several cores share them."""
    return pytest.mark.parametrize(
        "seeds", [range(start, start + 20) for start in range(0, count, 20)], ids=str
    )


def start_game(top, seed):
    rng = random.Random(seed)
    rules = any_preset(rng)
    top.start(**rules.to_dict())
    return rng, rules


def play_somehow(rng, rules, top, length):
    """Typed, or before a camera with the odd tap of Bank."""
    if rng.random() < 0.5:
        type_a_game(rng, top, length)
        return
    for seen in spoilt_observations(rng, rules, length):
        top.table.see(seen)
        if rng.random() < 0.15:
            with suppress(Refused):
                top.tap("bank")


def turns_of(top):
    """Each turn's player, seen throws and points. A turn under way has none yet."""
    turns = []
    for turn in top.table.archive.ruling().sheet.turns():
        lines = top.table.archive.ruling().sheet.lines[turn.start : turn.stop]
        throws = [line.piece for line in lines if line.dice and not line.inferred and line.fault != "misfit"]
        if throws or (turn.thrown and turn.pieces and not any(line.dice for line in lines)):
            turns.append((turn.player, tuple(throws or turn.pieces[-1:]), turn.points))
    return turns


def try_tap(top, action):
    try:
        top.press({"action": action})
    except Refused:
        return False
    return True


@games(200)
def test_typed_play_is_exactly_the_rules_applied_to_the_taps(top, seeds):
    for seed in seeds:
        rng, rules = start_game(top, seed)
        game = new_game(list("ABC"), rules)
        for _ in range(12):
            if game.winner is None:
                game = press_a_button(rng, top, game)
            assert top.table.game == game, seed
        top.restart()
        assert (top.table.game, top.question) == (game, None), seed


@games(200)
def test_a_tapped_turn_stays_with_its_player_and_other_turns_change_only_after_a_preview(seeds):
    top = Tabletop()
    for seed in seeds:
        rng, rules = start_game(top, seed)
        play_somehow(rng, rules, top, 12)
        for _ in range(3):
            if correction := any_correction(rng, top):
                check_correction(top, *correction, seed)


def check_correction(top, action, turn, seed):
    before, ruling = turns_of(top), top.table.archive.ruling()
    own = {turn["id"], *(throw["id"] for throw in turn["throws"])}
    others = [each for each in before if not own & set(each[1])]
    if not try_tap(top, action):
        return
    now, game = turns_of(top), top.table.game
    assert replay(top.table.files.export_json()) == game, seed
    players = {piece: player for player, pieces, _ in now for piece in pieces}
    for player, pieces, _ in others:
        if ruling.pieces[pieces[-1]].by is not None:
            assert {players.get(piece, player) for piece in pieces} == {player}, (seed, action)
    changed = [each for each in others if each not in now]
    # A throw that is put in, or handed over, may be about the turn beside it as much as its own.
    allowed = 1 if action["type"] in ("missed_throw", "thrower") else 0
    assert top.previewed or len(changed) <= allowed, (seed, action, changed)
    if top.previewed and game.winner is None:
        top.tap("undo")
        top.press({"action": action | {"other_turns": "keep"}})
        ended = others if ruling.sheet.ending(len(ruling.sheet.lines) - 1) else others[:-1]
        kept = {(player, pieces[0], points) for player, pieces, points in turns_of(top)}
        lost = [each for each in ended if (each[0], each[1][0], each[2]) not in kept]
        assert len(lost) <= allowed or top.table.game.winner is not None, (seed, action, lost)


@games(60)
def test_a_restart_an_undo_or_a_redo_changes_no_later_ruling(top, seeds):
    steady = Tabletop()
    for seed in seeds:
        rng, rules = start_game(top, seed)
        steady.start(**rules.to_dict())
        for seen in spoilt_observations(rng, rules, 26):
            for table in steady, top:
                table.table.see(seen)
            luck = rng.random()
            if luck < 0.08 and (correction := any_correction(rng, steady)):
                assert try_tap(steady, correction[0]) == try_tap(top, correction[0])
            elif luck < 0.16:
                top.restart()
            elif luck < 0.24 and top.view["undo"]:
                top.tap("undo")
                top.tap("redo")
            ours, theirs = (table.table.archive.ruling() for table in (top, steady))
            assert (ours.sheet.lines, ours.doubt) == (theirs.sheet.lines, theirs.doubt), seed


@pytest.mark.parametrize("throws", [30, 200])
def test_a_correction_that_changes_no_total_stores_one_throw_however_long_the_game(top, throws):
    rules = Rules(opening=0, target=1_000_000)
    top.start(**rules.to_dict())
    top.see("123446")
    top.tap("skip")
    top.tap("turn_to", player=0)
    for throw in true_throws(random.Random(1), rules, most=throws):
        top.table.see(throw.seen)
    before = top.table.archive.ruling().sheet
    top.correct(1, 2, to=3)
    with closing(sqlite3.connect(top.path)) as db:
        (entry,) = db.execute("SELECT entry FROM log ORDER BY id DESC").fetchone()
    assert len(entry) < 2000
    assert top.table.archive.ruling().sheet.game is before.game  # so nothing later was even played again


@games(200)
def test_every_answer_changes_something_and_ends_its_question_and_no_two_do_the_same(seeds):
    top, asked = Tabletop(), 0
    for seed in seeds:
        rng, rules = start_game(top, seed)
        play_somehow(rng, rules, top, rng.randint(3, 9))
        if rng.random() < 0.5 and (correction := any_correction(rng, top)):
            try_tap(top, correction[0])
        for _ in range(30):
            question = top.view["question"]
            if question is None:
                break
            asked += 1
            check_answers(top, question, seed)
            top.press(rng.choice(question["answers"]))
        assert question is None, seed
    assert asked > 0


def check_answers(top, question, seed):
    results = []
    for answer in question["answers"]:
        state = top.table.game_and_state
        top.press(answer)
        assert top.table.game_and_state != state, (seed, question["text"], answer)
        assert (top.view["question"] or {}).get("id") != question["id"], (seed, question["text"], answer)
        result = [(line.move, line.dice) for line in top.table.archive.ruling().sheet.lines]
        assert result not in results, (seed, question["text"], answer)
        results.append(result)
        top.tap("undo")
