"""Tests the bracket's printed sheet, and its place in the chronicle."""

import re

import pytest
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from lists.actions.tournaments import change_settings
from tests.support.brackets import Field
from tests.web.access.test_secrets import NEW_EACH_TIME
from tests.web.test_keepsakes import keepsake
from tests.web.test_printing import LONGEST_NAME, count_pages
from tourney.core.live import board_control
from tourney.core.log.scope import ReadScope
from tourney.core.models import Scene
from tourney.web.board.scenes import Board

pytestmark = pytest.mark.usefixtures("db")


def test_the_saved_chronicle_holds_every_stage_and_needs_no_server():
    field = Field(6, "round-robin", "chainmail", second_stage="knockout", second_takes=2)
    field.play()
    page = keepsake(field, "chronicle", save="")
    assertContains(page, 'class="whole-bracket"', count=2)
    assert re.findall(r'(?:src="|href="|url\(")(?!data:|#)[^"]+', page.text) == []
    assert not re.search(r"\bOpen\b", page.text)


def test_a_knights_own_sheet_marks_each_of_his_slots():
    field = Field(4)
    field.win(4)
    address = reverse("keepsakes:own_bracket", args=[field.tournament.watch_code, field.seed[4]])
    assertContains(Client().get(address), ' own">', count=2)
    assertNotContains(keepsake(field, "bracket"), ' own">')


def test_the_sheet_is_linked_only_where_there_is_a_draw(cast, dm):
    field = Field(4, drawn=False)
    assertContains(dm.get(field.console("chronicle")), "/keepsakes/bracket/")
    assertNotContains(dm.get(cast.console("chronicle")), "/keepsakes/bracket/")


def everything_public(field, player):
    tournament = field.tournament
    pages = [keepsake(field, name).text for name in ("bracket", "chronicle", "order")]
    pages.append(NEW_EACH_TIME.sub("", player.get(field.phone()).text))
    for scene in (Scene.FOLLOW, Scene.BRACKET, Scene.ORDER):
        tournament.scene = scene
        for is_overlay in (False, True):
            board = Board("http", "tourney.test", is_overlay=is_overlay)
            pages.append(board.render(ReadScope.public(tournament)))
    return "\n".join(pages)


@pytest.mark.parametrize("format_", ["knockout", "double", "swiss"])
def test_a_masked_knight_is_shown_only_by_his_alias_from_the_touch_to_the_crown(format_):
    field = Field(2, format_, players=(2,), shield_touch=True)
    field.revise(field.seed[1], name="Zennor", about={"alias": "Sable"})
    player = field.client_of(field.seed[2])
    seen = [everything_public(field, player)]
    field.take_a_step()
    while not field.bracket.is_finished:
        seen.append(everything_public(field, player))
        field.win(1)
    seen.append(everything_public(field, player))
    assert {("Sable" in pages, "Zennor" in pages) for pages in seen} == {(True, False)}


@pytest.mark.parametrize("format_", ["knockout", "double", "round-robin", "swiss"])
def test_a_held_winner_changes_nothing_public(clock, format_):
    field, seen = Field(4, format_, players=(1,)), set()
    player = field.client_of(field.seed[1])
    board_control.hold(field.dm)
    for winner in field.numbers(field.match_of(1).knights):
        field.win(winner)
        seen.add(re.sub(r'data-revision="\d+"', "", everything_public(field, player)))
        field.undo()
        field.undo()
    assert len(seen) == 1


@pytest.mark.slow
def test_a_stage_of_up_to_sixty_four_prints_on_one_sheet():
    fields = {
        "knockout": Field(64, rules="chainmail", third_place=True),
        "double": Field(64, "double", "chainmail"),
        "swiss": Field(64, "swiss", "chainmail"),
        "pools": Field(64, "round-robin", "chainmail"),
        "small": Field(13, "double", "chainmail"),
    }
    fields["double"].play()
    for field in fields.values():
        change_settings(
            field.dm, name=LONGEST_NAME, options=field.options, settings=field.scope.settings
        )
    sheets = {name: keepsake(field, "bracket").text for name, field in fields.items()}
    assert dict(count_pages(sheets)) == {name: {1} for name in fields}
