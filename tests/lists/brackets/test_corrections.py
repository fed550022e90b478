"""Tests corrections that change who goes on, and the later matches that rest on them."""

import re

import pytest

from lists.actions.draws import draw_stages, pair_swiss_rounds
from lists.actions.judges import call_foul
from lists.actions.match.attempts import call_match
from lists.actions.match.corrections import correct_die, correct_result
from lists.formats.bracket import How
from lists.systems.sides import Side
from tests.support.brackets import Field
from tests.support.cast import active_rows, dm_client
from tourney.engine.settings import Penalty
from tourney.flow.corrections import correct
from tourney.flow.next_step import Do
from tourney.prizes.actions.wagers import lay_wager
from tourney.stands.actions.guests import join_the_stands
from tourney.stands.selectors.stands import Stands

pytestmark = pytest.mark.usefixtures("db")


def give(field, match, seed, voids=False):
    [summary] = (m for m in field.state.matches if m.id == match)
    winner = Side(summary.knights.index(field.seed[seed])) if seed else None
    return correct(field.dm, correction=correct_result, voids=voids, match=match, winner=winner)


def ridden(field):
    return [field.numbers(match.knights) for match in field.state.ridden]


def test_a_correction_changes_a_later_slot_and_its_booked_match():
    field = Field(4)
    first = field.win(1)
    field.win(2)
    assert give(field, first, 4) == []
    assert field.queue == [(4, 2)]


def test_voiding_takes_back_every_match_that_rests_on_it_with_its_stakes_and_ransoms():
    field = Field(8, ransom=True)
    first = field.win(1)
    field.win(4, 2, 3, 2)
    guest, purse = join_the_stands(field.dm, name="Wat"), field.knight(field.seed[4]).purse
    lay_wager(field.dm, guest=guest, match=field.match_of(1).id, backed=field.seed[4], stake=100)
    later = [field.win(1), field.win(1)]
    before = active_rows(field.tournament)
    assert field.knight(field.seed[4]).purse < purse
    assert give(field, first, 8, voids=True) == later
    assert (field.queue, ridden(field)[4:]) == ([(8, 4)], [(2, 3)])
    assert (Stands(field.scope).guest(guest).purse, field.knight(field.seed[4]).purse) == (
        500,
        purse,
    )
    field.undo()
    assert active_rows(field.tournament) == before


@pytest.mark.parametrize("format_", ["knockout", "double"])
def test_letting_it_stand_changes_the_record_and_not_the_bracket(format_):
    field = Field(4, format_)
    first = field.win(1)
    field.win(2, 1)
    queue, places = field.queue, field.bracket.placings
    give(field, first, 4)
    assert (field.queue, field.bracket.placings) == (queue, places)
    assert (field.bracket.pairings[0].how, field.record(field.seed[4])) == (How.STANDS, (1, 0))


def test_a_match_in_progress_is_voided_too():
    field = Field(4)
    first = field.win(1)
    field.win(2)
    call_match(field.dm, match=field.match_of(1).id)
    give(field, first, 4, voids=True)
    assert (field.state.in_progress, field.queue) == (None, [(4, 2)])


def test_a_correction_to_a_double_fall_has_them_ride_again():
    field = Field(4)
    first = field.win(1)
    field.win(2)
    give(field, first, None)
    assert field.queue == [(1, 4)]


def test_a_re_ride_that_a_correction_makes_needless_is_called_off():
    field = Field(2)
    first = field.both_fall(1)
    call_match(field.dm, match=field.match_of(1).id)
    give(field, first, 2)
    assert (field.state.in_progress, field.bracket.pairings[0].winner) == (None, field.seed[2])


def test_a_foul_that_forfeits_an_old_match_lets_the_later_ones_stand():
    field = Field(4)
    first = field.win(1)
    field.win(2, 1)
    call_foul(field.dm, knight=field.seed[1], name="A foul", penalty=Penalty.LOSS, match=first)
    assert "1 later match stands" in field.last_log_text
    assert (len(ridden(field)), field.bracket.placings[0].knight) == (3, field.seed[1])


@pytest.mark.parametrize("voids", [True, False])
def test_a_corrected_die_that_reopens_a_match_leaves_a_next_step(voids):
    field = Field(4, players=(1, 2, 3, 4))
    call_match(field.dm, match=(first := field.match_of(1).id))
    field.type_dice(first, 20, 1, 2, 1, 2, 20)
    field.play(until=Do.END_JOUSTS)
    where = {"match": first, "number": 1, "side": Side.RED, "purpose": "attack"}
    assert correct(field.dm, correction=correct_die, voids=voids, value=1, **where)
    assert field.state.in_progress.id == first
    field.play()
    assert field.bracket.is_finished


def test_a_correction_that_unfinishes_a_bracket_reopens_the_jousts_and_can_move_the_prize():
    field = Field(2)
    final = field.win(1)
    field.play()
    give(field, final, None)
    assert (field.queue, field.state.is_closed) == ([(1, 2)], False)
    field.win(2)
    field.play()
    assert [knight.name for knight in field.public.champions["Open"]] == ["Seed 2"]


def pools_then_final():
    field = Field(3, "round-robin", second_stage="knockout", second_takes=2)
    second_place = field.win(2)
    field.win(1, 1)
    draw_stages(field.dm)
    return field, second_place


def test_a_correction_in_a_pool_changes_who_stands_in_the_knockout():
    field, second_place = pools_then_final()
    give(field, second_place, 3)
    assert field.queue == [(1, 3)]


def test_the_knockout_waits_while_a_correction_leaves_its_pool_unfinished():
    field, second_place = pools_then_final()
    give(field, second_place, None)
    assert (len(field.state.stages), field.queue) == (1, [(2, 3)])
    field.win(3)
    assert field.queue == [(1, 3)]


@pytest.mark.parametrize(("voids", "finalists", "queue"), [(True, (1, 3), 1), (False, (1, 2), 0)])
def test_a_final_that_rests_on_a_corrected_pool_is_void_or_stands(voids, finalists, queue):
    field, second_place = pools_then_final()
    field.win(2)
    give(field, second_place, 3, voids=voids)
    assert (field.numbers(field.bracket.pairings[0].knights), len(field.queue)) == (
        finalists,
        queue,
    )


def test_a_swiss_round_that_is_paired_stays_paired():
    field = Field(4, "swiss")
    first = field.win(1)
    field.win(2)
    pair_swiss_rounds(field.dm)
    field.win(1)
    assert (give(field, first, 3), field.queue) == ([], [(3, 4)])


def test_the_preview_offers_to_void_and_applies_only_what_it_showed():
    field, dm = Field(4), dm_client()
    first = field.win(1)
    field.win(2, 1)
    address, before = field.console("correct_result", first), active_rows(field.tournament)

    def digest(**fields):
        page = dm.post(address, {"winner": 1} | fields).text
        assert "Seed 1 against Seed 2." in page
        return re.search(r'"confirm" value="(\w+)"', page)[1]

    assert digest(later="void", confirm=digest()) != digest()
    assert active_rows(field.tournament) == before
    dm.post(address, {"winner": 1, "later": "void", "confirm": digest(later="void")})
    assert field.queue == [(4, 2)]
