"""Tests contests through the console, the phones, the board and the keepsake."""

import re

import pytest
from django.urls import reverse

from lists.models import SavedRule
from lists.systems.house.files import PRESETS, parse_rule
from tests.contests.support import (
    answer,
    begin,
    duel_at_the_rings,
    finish,
    held,
    hold,
    play_round,
)
from tourney.contests.actions.play import answer_prompt, begin_contest, cast_vote
from tourney.contests.selectors.lookups import contests_in
from tourney.core.errors import BoardIsBehind
from tourney.core.live import board_control
from tourney.core.log.scope import ReadScope
from tourney.prizes.actions.wagers import lay_contest_wager
from tourney.stands.actions.guests import join_the_stands
from tourney.web.board.scenes import Board
from tourney.web.files.results import results


def board(cast, **options):
    return Board("http", "tourney.test", **options).render(ReadScope.public(cast.tournament))


def panel(cast, client):
    page = client.get(cast.phone(), headers={"HX-Request": "true"}).text
    return re.sub(r'data-(once|revision)="\w+"', "", page)


def test_the_dialog_holds_a_contest_and_refuses_bad_numbers(cast, dm):
    address = cast.console("hold_contest")
    assert dm.get(address).context["form"].initial["entrants"] == [cast.allycia, cast.scud]
    for wrong in ({"rivals": "99"}, {"fee": "-1"}, {"day": "9"}, {"rule": "opposed"}):
        assert dm.post(address, {"rule": "race"} | wrong).status_code == 422
    typed = {"rule": "race", "entrants": [cast.scud], "rivals": "2", "day": "2", "gold": "30"}
    assert dm.post(address, typed).status_code == 204
    [race] = contests_in(cast.scope).all
    assert (race.row.name, race.row.day, race.row.gold, len(race.entrants)) == ("race", 2, 30, 3)


def test_a_saved_rule_can_be_held_and_a_later_edit_does_not_reach_it(cast, dm):
    darts = PRESETS["rings"].stored() | {"title": "Darts"}
    saved = SavedRule.objects.create(title="Darts", rule=darts)
    address = cast.console("hold_contest")
    assert dm.post(address, {"rule": f"saved-{saved.pk}", "rivals": "2"}).status_code == 204
    SavedRule.objects.update(rule=darts | {"end": {"rounds": 1}})
    [contest] = contests_in(cast.scope).all
    assert (contest.row.name, contest.rule.end.rounds) == ("Darts", 3)


def test_a_phone_is_refused_a_fee_other_than_the_one_it_showed(cast):
    address = cast.phone("enter_contest", hold(cast, entrants=[], fee=9), cast.allycia)
    client = cast.client_of(cast.allycia)
    assert client.post(address, {"price": 0}).status_code == 409
    assert client.post(address, {"price": 9}).status_code == 204


def test_a_phone_says_when_it_is_wanted_and_what_its_roll_adds(cast):
    client, contest = cast.client_of(cast.allycia), begin(cast, entrants=[cast.allycia])
    assert [task.heading for task in client.get(cast.phone()).context["tasks"]] == ["Your choice"]
    answer(cast, contest, cast.allycia, "steady")
    assert "d20 + 8: +8 Archery" in client.get(cast.phone()).text
    assert client.get(cast.phone("board")).context["tasks"][0].heading == "Your roll"


def test_a_secret_choice_changes_nothing_that_another_can_see(cast, dm):
    scud, contest, seen = cast.client_of(cast.scud), begin(cast, "wrestling", rivals=0), set()
    for chosen in ("rush", "trip"):
        answer(cast, contest, cast.allycia, chosen)
        seen.add((board(cast), panel(cast, scud), cast.last_log_text))
        peek = cast.console("correct_contest_answer", contest, 0, cast.allycia, "hold")
        assert dm.get(peek).status_code == 409
        cast.undo()
    assert len(seen) == 1


def test_a_vote_is_secret_until_it_closes(cast):
    scud, seen = cast.client_of(cast.scud), set()
    play_round(cast, contest := begin(cast, "song"))
    for rival in list(held(cast, contest).entrants)[2:]:
        cast_vote(cast.dm, contest=contest, step=2, voter=cast.allycia, favourite=rival)
        seen.add((board(cast), panel(cast, scud)))
    assert len(seen) == 1


@pytest.mark.parametrize("name", ["rings", "wrestling"])
def test_under_hold_no_die_reaches_the_board_a_phone_or_the_results(cast, name):
    scud, contest = cast.client_of(cast.scud), begin(cast, name)
    board_control.hold(cast.dm)
    before = board(cast), panel(cast, scud), results(cast.public)
    step = next(
        a.spot for a in held(cast, contest).awaited if a.spot.character in cast.state.knights
    )
    finish(cast, contest)
    assert (board(cast), panel(cast, scud), results(cast.public)) == before
    where = {"contest": contest, "step": 0, "purpose": step.purpose}
    with pytest.raises(BoardIsBehind):
        answer_prompt(cast.player(step.character), character=step.character, **where)
    board_control.reveal_all(cast.dm)
    assert results(cast.public)["contests"]


def test_the_board_shows_one_step_at_a_time_and_the_phone_waits_for_it(cast, clock):
    client, contest = cast.client_of(cast.allycia), begin(cast, "rings")
    board_control.set_pace(cast.dm, pace="stately")
    finish(cast, contest)
    shown = []
    while live := cast.public.contests.live:
        shown.append(live.step)
        assert "wins the rings" not in board(cast) + panel(cast, client)
        assert not client.get(cast.phone()).context["tasks"]
        clock(4.5)
    assert shown[:3] == [2, 4, 6]
    assert "wins the rings" in board(cast)
    assert "wins the rings" in board(cast, is_overlay=True)


def test_a_knockout_names_the_last_bouts_winner_as_the_next_begins(cast):
    contest = begin(cast, "wrestling")
    while len((course := held(cast, contest).course).bouts) == 1:
        play_round(cast, contest)
    winner = held(cast, contest).entrants[course.bouts[0].winners[0]]
    assert cast.public.contests.live.line.startswith(f"{winner} wins the bout!")
    assert board(cast).count('class="beaten"') == 1


def test_a_die_is_corrected_after_a_preview(cast, dm):
    contest, play_it = duel_at_the_rings(cast)
    play_it()
    address = cast.console("correct_contest_answer", contest, 1, cast.allycia, "run")
    assert cast.console("contest", contest) in dm.get(cast.console("chronicle")).text
    assert address in dm.get(cast.console("contest", contest)).text
    assert dm.post(address, {"value": "21"}).status_code == 422
    preview = dm.post(address, {"value": "1"}).context["preview"]
    assert (preview.changes[0].before, preview.changes[0].after) == (
        "won by Allycia",
        "won by Scud the Invincible",
    )
    assert held(cast, contest).course.winners == [cast.allycia]
    assert dm.post(address, {"value": "1", "confirm": preview.digest}).status_code == 204
    assert held(cast, contest).course.winners == [cast.scud]


def test_a_page_of_a_contest_that_was_undone_leads_back(cast, dm):
    contest = hold(cast)
    cast.undo()
    assert dm.get(cast.console("contest", contest)).url == cast.console("lists")
    assert dm.post(cast.console("begin_contest", contest)).status_code == 409


def test_a_rules_words_and_a_masked_knights_name_stay_safe_on_every_screen(cast, dm):
    cast.revise(cast.allycia, about={"alias": "The Black Knight"})
    stored = PRESETS["rings"].stored()
    stored["rolls"][0]["outcomes"][-1] |= {"label": "<i>x", "cries": ["<i>x {knight.id}"]}
    rule = parse_rule(stored | {"title": "<i>x", "blurb": "<i>x"})
    scud, guest = cast.client_of(cast.scud), join_the_stands(cast.player(cast.scud), name="Wat")
    contest, pages = hold(cast, rule=rule), []
    lay_contest_wager(cast.dm, guest=guest, contest=contest, backed=cast.scud, stake=50)
    keepsake = reverse("keepsakes:chronicle", args=[cast.tournament.watch_code])
    for move in (lambda: begin_contest(cast.dm, contest=contest), lambda: finish(cast, contest)):
        pages += [board(cast), panel(cast, scud)]
        move()
    pages += [board(cast), scud.get(keepsake).text]
    assert not any("Allycia" in page for page in pages)
    pages += [dm.get(cast.console(name)).text for name in ("lists", "stands", "prizes")]
    assert all("&lt;i&gt;x" in page and "<i>x" not in page for page in pages)
