"""The catalogues match the source, and each screen is answered in its own language."""

import ast
import copy
import pickle
import re

import pytest

from companion.rules import PRESETS, IllegalMove, Rules
from companion.rules.internal import OPTIONS
from companion.table.views.house_rules import card_view
from companion.text import Text, joined, listed
from companion.words import MESSAGES, say
from companion.words.languages import CODES, PAGE, PSEUDO, language, read_catalogue
from tests.catalogues import ROOT, source_messages
from tests.kit.serving import InProcess


@pytest.fixture(scope="module")
def source():
    return source_messages()


def placeholders(wording):
    return sorted(re.findall(r"{.*?}|</?\w+>", wording))


@pytest.mark.parametrize("code", CODES[1:])
def test_a_catalogue_has_every_message_and_no_other(code, source):
    """After a change of wording, `python -m tests.catalogues` brings the catalogues up to date."""
    messages = [message for message in read_catalogue(code) if message.id]
    assert {message.id: PAGE in message.auto_comments for message in messages} == source
    for message in messages:
        if message.pluralizable:
            singular, plural = message.id
            # Each of our languages has its singular first, and that may spell its count out.
            pairs = [(singular, message.string[0]), *((plural, form) for form in message.string[1:])]
        else:
            pairs = [(message.id, message.string)]
        for english, translation in pairs:
            assert translation and not message.fuzzy, english
            assert placeholders(translation) == placeholders(english), english


def test_each_code_in_the_source_has_its_wording_and_is_given_its_values():
    """Many are said only when something rare goes wrong."""
    trees = (ast.parse(path.read_text("utf-8")) for path in (ROOT / "companion").rglob("*.py"))
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    said = [call for call in calls if getattr(call.func, "id", None) == "say"]
    assert said
    for call in said:
        given = {keyword.arg for keyword in call.keywords}
        if isinstance(code := call.args[0], ast.Constant):
            needed = set(re.findall(r"{(\w+)", "".join(MESSAGES[code.value])))
            assert None in given or needed <= given, code.value


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("en", "{B} rolls on 1,050 with 1 die; 2 dice; 3 or 4 or 6; 12.5%; Bust!"),
        ("de", "{B} übernimmt 1.050 und 1 Würfel; 2 Würfel; 3, 4 oder 6; 12,5 %; Fehlwurf!"),
        ("fr", "{B} reprend 1 050 avec 1 dé; 2 dés; 3, 4 ou 6; 12,5 %; Raté !"),
        ("es", "{B} hereda 1.050 con 1 dado; 2 dados; 3, 4 o 6; 12,5 %; ¡Fallo!"),
    ],
)
def test_numbers_plurals_and_lists_follow_the_language(code, said):
    parts = (
        say("roll_on.takes", name="{B}", points=1050, count=1),
        Text("{n:dice}", n=2),
        listed([3, 4, 6], "or"),
    )
    text = joined([*parts, Text("{share:.1%}", share=0.125), say("call.bust", bust="Bust")], "; ")
    assert " ".join(language(code).say(text).split()) == said


def test_every_format_in_a_sentence_can_be_said_in_another_language(source):
    wordings = "".join("".join(message) for message in source)
    for spec in set(re.findall(r"{\w+:(.*?)}", wordings)) - {"faces", "and", "or"}:
        assert "1" in language("de").format_field(1, spec), spec


def test_a_name_that_is_also_a_message_stays_as_it_is():
    assert language("de").translated([say("headline.turn", name="Bust"), "Classic"]) == [
        "Bust ist dran",
        "Classic",
    ]


def test_an_error_is_english_to_the_library_and_survives_copying():
    error = IllegalMove(say("illegal.in_turn", name="{A}"))
    for same in error, copy.deepcopy(error), pickle.loads(pickle.dumps(error)):
        assert str(same) == "{A} is in the middle of a turn."
        assert language("de").translated(str(same)) == "{A} ist mitten im Zug."


def test_no_rules_card_has_english_left_in_it():
    switches = {option.key: True for option in OPTIONS if option.kind == "switch"} | {"odd_die": False}
    mixed = Rules(**switches, of_a_kind=(2, 4, 8), of_a_kind_add=500, three_pairs=500, three_busts=500)
    for rules in mixed, *PRESETS.values():
        texts = [line["text"] for section in card_view(rules) for line in section["lines"]]
        said = " ".join(language(PSEUDO).translated(texts)).replace(rules.bust_word, "")
        assert not re.search("[aeiou]", re.sub(r"\b(or|and)\b", "", said)), said


def test_each_screen_is_answered_in_its_language_and_the_public_routes_in_english(tmp_path):
    german, french = {"Accept-Language": "nl, de-AT, en"}, {"Accept-Language": "de", "Cookie": "language=fr"}
    with InProcess(tmp_path) as server:
        server.tap("start", players=["A", "B"], rules={})
        refusal = server.post("/_/tap", {"state": 1, "action": {"type": "redo"}}, headers=german)
        assert refusal.json["error"] == "Es gibt nichts zu wiederholen."
        server.tap("score", points=1050)
        server.tap("undo")
        assert [server.get("/_/snapshot", headers=each).json["game"]["notice"] for each in ({}, german)] == [
            "Undone: A's score of 1,050.",
            "Zurückgenommen: 1.050 für A.",
        ]
        assert server.get("/_/snapshot", headers=french).json["game"]["rules_name"] == "Classique"
        assert (
            server.get("/api/games/9.json", headers=german).json["error"] == "That game is not stored here."
        )
        pairing = server.get("/?language=es", token=None)
        assert "Unirse a la mesa" in pairing.data.decode()
        assert pairing.headers["Set-Cookie"].startswith("language=es;")
        assert b"/words/" not in server.get("/?language=xx").data
        assert server.get("/words/xx.js").status == 404
