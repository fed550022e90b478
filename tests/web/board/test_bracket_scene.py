"""Tests what the board shows of a drawn stage, and when."""

import re

import pytest
from django.test import Client

from lists.actions.draws import touch_shield
from lists.actions.match.attempts import call_match
from tests.support.brackets import Field
from tests.support.systems import ONE_OF_EACH
from tourney.core.live import board_control
from tourney.core.log.scope import ReadScope
from tourney.flow.bouts import run_bracket
from tourney.flow.next_step import Do
from tourney.web.board.brackets import MOST_PAGES, bracket_context
from tourney.web.board.scenes import Board
from tourney.web.board.touches import SHIELDS_ON_THE_WALL, touch_context

pytestmark = pytest.mark.usefixtures("db")

FORMATS = ["knockout", "double", "round-robin", "swiss"]


def frame(field, **board):
    return Board("http", "tourney.test", **board).render(ReadScope.public(field.tournament))


def scenes(field, **board):
    """List the scene on the board, and then its sequel if it has one."""
    return re.findall(r'id="scene-(\w+)"', frame(field, **board))


def pages(field):
    return bracket_context(field.public)["bracket_pages"]


def tines(page, look=None):
    forks = (fork for wing in page.tree.wings for fork in wing.forks if look in (None, fork.look))
    return [tine for fork in forks for tine in fork.tines if tine.slot.knight]


def named(field, page):
    return field.numbers(tine.slot.knight.id for tine in tines(page, "named"))


def arriving(field):
    return field.numbers(t.slot.knight.id for t in tines(pages(field)[0]) if t.arrival)


def call_next(field):
    call_match(field.dm, match=field.state.queue[0].id)
    return field.public.match_in_progress


def test_the_board_goes_from_the_gate_to_the_draw_and_back_on_an_undo():
    field = Field(drawn=False)
    assert scenes(field) == ["gate"]
    field.take_a_step()
    assert scenes(field) == ["bracket"]
    assert named(field, pages(field)[0]) == (1, 8, 4, 5, 2, 7, 3, 6)
    field.undo()
    assert scenes(field) == ["gate"]


def test_the_bracket_follows_only_the_result_that_ends_a_round():
    field = Field(4)
    field.win(1)
    assert scenes(field) == ["match"]
    field.win(2)
    assert scenes(field) == ["match", "bracket"]
    assert scenes(field, is_overlay=True) == ["match"]
    call_next(field)
    assert scenes(field) == ["match"]


def test_only_the_newest_winner_advances_and_an_undo_takes_him_back():
    field = Field()
    field.win(8, 4)
    assert arriving(field) == (4,)
    field.undo()
    assert field.numbers(t.slot.knight.id for t in tines(pages(field)[0], "badge")) == (8,)


def test_a_later_round_has_the_names():
    field = Field(16)
    field.win(*range(1, 9))
    [page] = pages(field)
    assert (page.title, named(field, page)) == ("Quarter-finals", (1, 8, 4, 5, 2, 7, 3, 6))


def test_a_large_round_opens_at_the_part_with_the_newest_result():
    field = Field(64)
    field.win(2)
    assert [named(field, page)[0] for page in pages(field)] == [2, 3, 1, 4]
    assert {len(named(field, page)) for page in pages(field)} == {16}


def test_a_double_elimination_shows_both_sides_once_anyone_has_dropped():
    field = Field(8, "double")
    assert [page.title for page in pages(field)] == ["Winners' round 1"]
    field.win(1, 4, 2, 3)
    assert [named(field, page) for page in pages(field)] == [(1, 4, 2, 3), (8, 5, 7, 6)]


def test_the_final_has_a_build_up_and_then_a_champion():
    field = Field(4)
    field.win(1, 3)
    final = pages(field)[0]
    roads = [field.numbers(k.id for k in (c.knight, *c.beaten)) for c in final.contenders]
    assert (final.kind, roads) == ("final", [(1, 4), (3, 2)])
    field.win(3)
    champion = pages(field)[0]
    assert (champion.kind, champion.contenders[0].knight.id) == ("champion", field.seed[3])


def test_nobody_is_crowned_by_a_final_that_must_be_ridden_a_second_time():
    field = Field(2, "double")
    field.win(1, 2)
    assert "crowned" not in frame(field)
    assert [page.kind for page in pages(field)] == ["final"]
    field.win(2)
    assert "crowned" in frame(field)


def test_a_stage_that_feeds_another_has_no_champion():
    field = Field(3, "round-robin", second_stage="knockout", second_takes=2)
    field.win(2, 1, 1)
    [page] = pages(field)
    assert field.numbers(line.knight.id for line in page.chart.lines if line.goes_on) == (1, 2)


def test_each_pool_has_a_page_with_its_own_pairings():
    field = Field(8, "round-robin", pool_size=4)
    pairings = [[field.numbers(m.pairing.knights) for m in page.meetings] for page in pages(field)]
    assert pairings == [[(1, 8), (4, 5)], [(2, 7), (3, 6)]]


def test_a_series_has_its_score_before_and_after_each_match():
    field = Field(2, final_best_of=3)
    field.win(2)
    assert field.public.last_match.summary.round.score == (0, 1)
    match = call_next(field)
    assert match.summary.round.score == (0, 1)
    assert [rider.series for rider in match.riders] == [(False, False), (True, False)]


def test_a_match_after_a_double_fall_is_ridden_again_on_every_screen():
    field = Field(4, lists=2)
    field.both_fall(1)
    assert "both lose" not in field.public.last_match.result
    call_match(field.dm, match=(match := field.match_of(1)).id)
    assert "Semi-final · ridden again" in frame(field, list_number=match.list_number)
    assert "Semi-final · ridden again" in frame(field, is_overlay=True)
    assert "Semi-final, again" in frame(field)


def test_the_running_order_names_each_matchs_round():
    field = Field(4)
    board_control.set_scene(field.dm, scene="order")
    assert frame(field).count("<small>Semi-final</small>") == 2


def test_eight_lists_share_the_board_until_the_final_has_it_alone():
    field = Field(16, lists=8)
    for match in field.state.queue:
        call_match(field.dm, match=match.id)
    assert frame(field).count('class="plate ') == 16
    final = Field(2, lists=8)
    call_next(final)
    assert scenes(final) == ["match"]


def test_a_run_pauses_on_the_bracket_and_never_shows_a_winner_early(clock):
    field = Field(8, rules="chainmail")
    board_control.set_pace(field.dm, pace="stately")
    run_bracket(field.dm)
    seen, told = [], set()
    while due := field.scope.reveal.next_due:
        public = field.public
        told |= {m.summary.id for m in (public.match_in_progress, public.last_match) if m}
        assert public.draws.stages[0].bracket.begun <= told
        seen += [pages(field)[0].title] * (scenes(field) == ["bracket"])
        clock(due - field.scope.reveal.now)
    assert list(dict.fromkeys(seen))[-2:] == ["Semi-finals", "The Final"]


def test_a_pause_waits_for_the_last_result_of_every_list(clock):
    field = Field(16, rules="chainmail", lists=3)
    board_control.set_pace(field.dm, pace="stately")
    run_bracket(field.dm)
    shown = set()
    while due := field.scope.reveal.next_due:
        shown |= {int(match) for match in re.findall(r'id="match-(\d+)"', frame(field))}
        clock(due - field.scope.reveal.now)
    assert field.bracket.begun - shown <= {field.state.last.id}


def test_a_held_result_moves_no_shield(clock):
    field = Field(4)
    board_control.set_scene(field.dm, scene="bracket")
    before = frame(field)
    board_control.hold(field.dm)
    field.win(1, 2)
    board_control.set_scene(field.dm, scene="bracket")
    assert frame(field) == before


def test_the_touches_are_shown_one_at_a_time(clock):
    field = Field(6, "swiss", shield_touch=True)
    board_control.set_pace(field.dm, pace="stately")
    touch_shield(field.dm, knight=field.seed[1], foe=field.seed[2])
    seen = []
    while touches := field.public.draws.touches:
        assert scenes(field) == ["touch"]
        seen.append((touches[0].chooser, touches[0].touched, len(touches[0].wall)))
        assert touches[0].pairs == field.bracket.touches[: len(seen)]
        clock(5)
    assert seen == [
        (*pair, wall) for pair, wall in zip(field.bracket.touches, (5, 3, 1), strict=True)
    ]
    assert scenes(field) == ["bracket"]


@pytest.mark.slow
def test_a_huge_field_makes_a_bounded_frame(clock):
    field = Field(256, rules="chainmail", shield_touch=True, players=(2,))
    board_control.set_pace(field.dm, pace="stately")
    touch_shield(field.dm, knight=field.seed[1], foe=field.seed[100])
    context = touch_context(field.public, field.public.draws.touches[0])
    assert context["foe"] in context["wall"]
    assert len(context["wall"]) == SHIELDS_ON_THE_WALL
    board_control.set_pace(field.dm, pace="instant")
    touch_shield(field.dm, knight=field.seed[2])
    board_control.reveal_all(field.dm)
    assert len(pages(field)) == MOST_PAGES
    assert len(frame(field)) < 60_000


def test_a_name_stays_text():
    field = Field(4, shield_touch=True)
    field.revise(field.seed[1], name="<i>Wat</i> & {a}")
    html = frame(field)
    field.take_a_step()
    html += frame(field)
    assert "&lt;i&gt;Wat&lt;/i&gt; &amp; {a}" in html
    assert "<i>Wat" not in html


def test_the_dm_can_choose_the_bracket_before_there_is_one(cast):
    board_control.set_scene(cast.dm, scene="bracket")
    assert (scenes(cast), pages(cast)) == (["bracket"], [])


def play_and_look(field):
    """Render the board, the overlay and a phone after every step, and list the kinds of page."""
    phone, kinds = field.client_of(field.seed[2]), set()
    while field.step.do is not Do.END_JOUSTS:
        field.take_a_step()
        assert scenes(field)[0] in ("match", "hall", "bracket", "touch", "knight_notice")
        board_control.set_scene(field.dm, scene="bracket")
        assert scenes(field) == scenes(field, is_overlay=True)
        board_control.set_scene(field.dm, scene="follow")
        assert 'id="path"' in phone.get(field.phone()).text
        kinds |= {page.kind for page in pages(field)}
    assert Client().get(field.board + "keepsakes/chronicle/").status_code == 200
    return kinds


@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_a_knockout_is_shown_to_its_champion_under_every_system(rules):
    field = Field(3, rules=rules, players=(2,))
    assert play_and_look(field) == {"tree", "final", "champion"}


@pytest.mark.slow
@pytest.mark.parametrize("size", [2, 5, 8])
@pytest.mark.parametrize("format_", FORMATS)
def test_every_format_is_shown_at_every_step(format_, size):
    more = {"shield_touch": True, "third_place": True, "lists": 1 + size % 2}
    field = Field(size, format_, rules="chainmail", players=(2,), **more)
    assert "champion" in play_and_look(field)
