"""Checks of what was said by its code, so that a change of wording breaks no test."""

from contextlib import contextmanager

import pytest

from companion.table import Refused
from companion.text import Text
from companion.words import MESSAGES


def says(text, code, **values):
    """Whether a sentence, or a part of it, is the one of this code and has these values."""
    if not isinstance(text, Text):
        return False
    if MESSAGES[code] in (text.wording, (text.wording, text.plural)):
        return all(text.values[name] == value for name, value in values.items())
    return any(says(part, code, **values) for part in text.values.values())


@contextmanager
def refused(code, **values):
    """A code with no topic is one of "refused"."""
    with pytest.raises(Refused) as caught:
        yield
    assert says(str(caught.value), code if "." in code else f"refused.{code}", **values), caught.value
