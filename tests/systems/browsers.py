"""The main flows in Firefox and WebKit. `.ci/other-systems` runs this; a plain `pytest` does not."""

import os
import shutil
import socket
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By

from tests.kit.serving import Server, until

HOST = socket.gethostname().lower()  # not localhost, which browsers take for secure
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location, options.accept_insecure_certs = shutil.which("firefox-esr"), True
    options.add_argument("-headless")
    for name, value in {
        "network.dns.localDomains": HOST,
        "network.proxy.type": 0,
        "media.navigator.streams.fake": True,
        "media.navigator.permission.disabled": True,
    }.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    assert socket.gethostbyname(HOST) == "127.0.0.1", f"map {HOST} to 127.0.0.1 in /etc/hosts"
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.accept_insecure_certs = True
    for flag in ("--automation", "--enable-media-stream=true", "--enable-mock-capture-devices=true"):
        options.add_argument(flag)
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class Page:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get("about:blank")
        self.driver.get(url.replace("127.0.0.1", HOST))

    def find(self, selector):
        return until(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector), selector)

    def shows(self, selector, text):
        script = (
            "return [...document.querySelectorAll(arguments[0])].map((part) => part.textContent).join('|')"
        )
        until(lambda: text in self.driver.execute_script(script, selector), f"{text} in {selector}")

    def tap(self, name):
        def tapped():
            try:
                self.driver.find_element(By.XPATH, f"(//button|//a)[normalize-space()='{name}']").click()
            except WebDriverException:  # not there yet, or drawn anew
                return False
            return True

        until(tapped, name)


@pytest.fixture(scope="module", params=[firefox, webkit])
def page(request):
    with request.param() as driver:
        driver.set_window_size(1180, 900)
        yield Page(driver)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as server:
        yield server
    assert "Traceback" not in server.output


def test_from_the_set_up_to_a_throw_of_the_sample_pictures(page, server):
    page.open(f"{server.table_url}#/camera")
    page.tap("Sample pictures, to try the reader")
    page.open(f"{server.origin}/#/new")
    for player in ("Gran", "Bo"):
        page.find("[name=player]")[0].send_keys(player)
        page.tap("Add")
        page.shows(".lines", player)
    page.tap("Start the game")
    page.shows(".seat", "Gran")
    page.tap("Throw")
    assert len(page.find(".throw .face")) == 6


def test_typed_dice_are_banked_and_reach_the_sheet_and_a_television(page, server):
    server.tap("start", players=["A", "B"], rules={})
    page.open(server.table_url)
    page.tap("Type dice")
    page.find("dialog input")[0].send_keys("1 1 1 2 3 4")
    page.tap("Enter 6 dice")
    page.find(".throw .face")
    page.find("body")[0].send_keys("b")
    page.shows(".seat .total", "1,000|0")
    page.open(f"{server.origin}/#/sheet")
    page.shows("tfoot", "1,000")
    page.open(server.watch_url)
    server.tap("score", points=1500)
    page.shows(".seat .total", "1,000|1,500")


def test_the_browser_is_the_camera_over_https(page, server):
    page.open(server.camera_url)
    until(lambda: server.get("/_/camera/preview.jpg").status == 200, "a frame")
    page.find(".viewfinder svg")
    assert server.snapshot()["camera"]["name"] == "Phone camera"
