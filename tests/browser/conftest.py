import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests.kit.screens import NoBrowser, Screen, launch
from tests.kit.serving import InProcess, Server

SMALL_TARGETS = """() => [...document.querySelectorAll("button, a, input:not(.unseen), summary, .button")]
  .map((target) => [target.outerHTML.slice(0, 80), target.offsetWidth, target.offsetHeight])
  .filter(([, width, height]) => width > 0 && Math.min(width, height) < 48)"""
SERIOUS_FAULTS = """async () => {
  for (const animation of document.getAnimations()) animation.finish();
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => [id, node.html, node.failureSummary]));
}"""


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    try:
        browser = launch(playwright)
    except NoBrowser as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    yield browser
    browser.close()


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    """A table with no camera, shared by the tests that only need a new game."""
    with InProcess(tmp_path_factory.mktemp("table")) as server:
        yield server


@pytest.fixture
def own_server(browser, tmp_path):
    with InProcess(tmp_path / "data") as server:
        yield server


@pytest.fixture
def process(browser, tmp_path):
    """A table that can be killed."""
    with Server(tmp_path / "data") as server:
        yield server


@pytest.fixture
def check():
    """Checks that axe finds nothing serious on a screen, and that every target suits a finger."""

    def check(screen, scheme="light"):
        screen.page.emulate_media(color_scheme=scheme)
        if not screen.page.evaluate("'axe' in window"):
            screen.page.evaluate(Axe().axe_script)
        assert screen.page.evaluate(SERIOUS_FAULTS) == []
        assert screen.page.evaluate(SMALL_TARGETS) == []

    return check


@pytest.fixture
def open_screen(browser):
    """Opens devices. An error on any of their consoles fails the test."""
    screens = []

    def open_screen(url, *args, browser=browser, **options):
        screens.append(Screen(browser, url, *args, **options))
        return screens[-1]

    yield open_screen
    errors = [error for screen in screens for error in screen.errors]
    for screen in screens:
        screen.close()
    assert errors == []


@pytest.fixture
def game(server, open_screen):
    """Starts a game, and returns a tablet that shows it."""

    def game(players=("A", "B"), script=None, **rules):
        server.tap("start", players=list(players), rules=rules)
        tablet = open_screen(server.table_url, script=script)
        tablet.has_totals(*[0] * len(players))
        return tablet

    return game
