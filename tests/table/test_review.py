"""Whose decisions the coach's review judges, and what it says that it could not judge."""

from unittest.mock import Mock

from companion.coach import Choice, Mistake
from tests.kit.wording import says


def test_only_those_who_have_the_coach_on_are_judged(top):
    judge = Mock(return_value=[])
    for _ in "AB":
        top.type("156634")
        top.tap("bank")
    assert says(top.table.archive.review(judge)["note"], "review.nobody_coached")
    judge.assert_not_called()
    top.tap("coach", player=1, level="odds")
    assert says(top.table.archive.review(judge)["note"], "review.no_fault")
    assert [game.player for game, _ in judge.call_args.args[0]] == [1, 1, 1]


def test_the_review_says_what_it_could_not_judge_and_outlives_a_rematch(top):
    judge = Mock(return_value=[])
    for player in 0, 1:
        top.tap("coach", player=player, level="advice")
    top.tap("score", points=300)
    assert says(top.table.archive.review(judge)["note"], "review.only_typed")
    judge.assert_not_called()
    top.type("156634")
    top.tap("bank")
    assert says(top.table.archive.review(judge)["note"], "review.typed", count=1)
    top.tap("rematch")
    game, _ = judge.call_args.args[0][-1]
    throw, bank = (Choice(None, do, 150, 0, 4, mean, mean) for do, mean in (("throw", 250), ("bank", 150)))
    judge.return_value = [Mistake(game, "turn", best=throw, made=bank, acted=True)]
    (found,) = top.table.archive.review(judge, 1)["decisions"]
    assert (found["name"], found["colour"]) == ("B", 1) and says(found["text"], "mistake.points", points=100)
    assert len(judge.call_args.args[0]) == 4
