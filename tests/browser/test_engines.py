"""Tests play and drawing in real WebKit, which every iPhone uses, and in real Firefox."""

import re

import pytest
from PIL import ImageChops

from tests.browser.engines import ENGINES
from tests.support.cast import ARTICLE_DICE
from tests.support.console import Console
from tests.support.seeded import COMMAND
from tests.support.server import Server

pytestmark = pytest.mark.slow

FREEZE = """for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime === Infinity) animation.pause();
    else animation.finish();
}"""
SET_DISPLAY = """for (const drawing of document.querySelectorAll(arguments[0])) {
    drawing.style.display = arguments[1];
}"""
CHOOSE_AN_OPEN_KNOCKOUT = """const form = document.getElementById("settings-form");
form.elements["settings-format"].value = "knockout";
form.elements["settings-one_class"].checked = true;
form.requestSubmit();"""
SHIELD_BOXES = """return [...document.querySelectorAll(".named .shield")]
    .map((shield) => shield.getBoundingClientRect().toJSON());"""
EM = "return parseFloat(getComputedStyle(document.querySelector(arguments[0])).fontSize)"
# An em is a hundred units of the drawings, in which a horse is about three ems long.
LEAST_SQUARE_EMS = 0.5


@pytest.fixture(params=ENGINES)
def engine(request):
    with ENGINES[request.param]() as browser:
        yield browser


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, "--demo", command=COMMAND) as server:
        yield server
    assert "Traceback" not in server.output


def area(window, figure):
    """Measure, in square ems, the pixels that change when a figure's drawings are taken away."""
    drawings = f"{figure} svg"
    window.run("arguments[0].scrollIntoView({ block: 'center' })", window.find(".picture"))
    window.run(FREEZE)
    before = window.screenshot()
    window.run(SET_DISPLAY, drawings, "none")
    without = window.screenshot()
    window.run(SET_DISPLAY, drawings, "")
    after = window.screenshot()
    # Only pixels that also change back count, since the rest of the page may still be settling.
    changes = [ImageChops.difference(shot, without).convert("L") for shot in (before, after)]
    difference = ImageChops.darker(*changes)
    return sum(difference.histogram()[16:]) / window.run(EM, figure) ** 2


def assert_drawn(window, *figures):
    for figure in figures:
        for side in ("red", "blue"):
            one = figure.format(f"[data-side={side}]")
            # The drawings are in a file of their own, which may still be on its way.
            window.until(lambda one=one: area(window, one) > LEAST_SQUARE_EMS, f"{one} to be drawn")


def test_a_player_joins_challenges_types_a_die_and_sees_the_riders(server, engine):
    dm = Console(server)
    dm.do("board/pace/", pace="instant")
    board = engine.open("board", server.printed("Board"))
    phone = engine.open("phone", server.printed("Players"))
    phone.press("Allycia")
    phone.find("h1", "Allycia")

    phone.press("", "#wall li:nth-child(2) button")
    phone.press("Challenge with blunt lances")
    board.find("#scene-challenge", "Allycia")

    dm.do("matches/1/call/")
    phone.find(".call", "You need 9").find_element("name", "value").send_keys("12")
    phone.press("Send")
    board.find(".die", "12")
    for window in (board, phone):
        window.find(".tilt")
        assert_drawn(window, "{} .t-horse", "{} .t-knight")

    for die in ARTICLE_DICE[1:]:
        awaited = re.search(r'awaited" hx-post="[^"]*/(matches/[^"]+)"', dm.page())[1]
        dm.do(awaited, value=die)
    for window in (board, phone):
        window.find(".herald", "Allycia unhorses Scud the Invincible and wins.")
        assert_drawn(window, "{} .t-horse", "{} .t-knight")


def test_knights_on_foot_are_drawn(server, engine):
    dm = Console(server)
    dm.post("/one-off/?rules=foot", red="Esquire", blue="Cavalier")
    page = dm.get(dm.path + "table/")[1]
    board = engine.open("board", server.origin + re.search(r"/board/[\w-]+/", page)[0])
    board.find(".ring")
    assert_drawn(board, "{} .f-hips")


def test_a_brackets_shields_keep_their_places(server, engine):
    dm = Console(server)
    dm.do("board/pace/", pace="instant")
    console = engine.open("console", server.printed("Console"))
    console.driver.get(server.origin + dm.lists + "customs/")
    console.run(CHOOSE_AN_OPEN_KNOCKOUT)
    console.find("#next-step")
    dm.do("draw/")
    board = engine.open("board", server.printed("Board"))
    board.find(".of-tree")
    boxes = board.run(SHIELD_BOXES)
    assert len(boxes) == 8
    assert all(box["height"] > 100 and box["bottom"] < 1080 for box in boxes)
    assert len({(box["left"] > 960, round(box["top"])) for box in boxes}) == 8
