"""Tests making a draw: its seeds, chained stages, the shield-touch and late entries."""

import pytest

from knights.actions.roster import add_knights
from knights.rules.classes import OPEN, JoustingClass
from lists.actions.booking import cancel_match, pair, pair_everyone
from lists.actions.days import Healing, end_day
from lists.actions.draws import draw_again, draw_stages, move_seed, pair_swiss_rounds, touch_shield
from lists.actions.entry import admit_everyone, place_in_class, withdraw
from lists.cues import TouchCue
from lists.selectors.sign_ups import why_sign_up_is_closed
from lists.selectors.standings import standings
from tests.support.brackets import Field
from tests.support.cast import active_rows
from tests.support.factories import KnightDraftFactory
from tourney.core.errors import Forbidden, InvalidInput, Refused
from tourney.core.live.board_control import hold, set_pace
from tourney.engine.settings import LanceHead
from tourney.flow.next_step import Do

pytestmark = pytest.mark.usefixtures("db")


def seeds(field):
    return list(field.numbers(knight for _, knight in sorted(field.bracket.seeds.items())))


def test_the_draw_books_the_first_round_and_an_undo_takes_it_all_back():
    field = Field(8, drawn=False)
    before = active_rows(field.tournament)
    assert field.step.do is Do.DRAW
    draw_stages(field.dm)
    assert field.queue == [(1, 8), (4, 5), (2, 7), (3, 6)]
    with pytest.raises(Refused, match="No division is waiting"):
        draw_stages(field.dm)
    field.undo()
    assert active_rows(field.tournament) == before


def test_seeds_come_from_renown_by_default():
    field = Field(4, drawn=False, seeding="renown")
    for seed, renown in {3: 9, 4: 8, 1: 1}.items():
        field.revise(field.seed[seed], about={"renown": renown})
    draw_stages(field.dm)
    assert seeds(field) == [3, 4, 2, 1]


def test_drawing_again_by_lot_gives_another_order():
    field = Field(16)
    field.change_settings(seeding="lot")
    draw_again(field.dm, stage=field.stage.id)
    assert sorted(seeds(field)) == list(range(1, 17)) != seeds(field)
    assert len(field.queue) == 8


def test_players_are_kept_apart_on_request():
    assert Field(4, players=(1, 4), keep_players_apart=True).queue == [(1, 3), (2, 4)]


def test_a_seed_can_be_moved_until_a_match_begins_and_not_from_a_stale_page():
    field = Field(4)
    stale = field.stage.id
    move_seed(field.dm, stage=stale, knight=field.seed[4], place=1)
    assert (seeds(field), field.queue) == ([4, 1, 2, 3], [(4, 3), (1, 2)])
    with pytest.raises(Refused, match="draw has changed"):
        move_seed(field.dm, stage=stale, knight=field.seed[2], place=1)
    with pytest.raises(InvalidInput, match="from 1 to 4"):
        move_seed(field.dm, stage=field.stage.id, knight=field.seed[2], place=5)
    field.win(4)
    with pytest.raises(Refused, match="has begun"):
        move_seed(field.dm, stage=field.stage.id, knight=field.seed[2], place=1)


def test_moving_a_seed_books_the_whole_round_again_on_several_lists():
    field = Field(8, lists=3)
    move_seed(field.dm, stage=field.stage.id, knight=field.seed[8], place=1)
    assert field.queue == [(8, 7), (3, 4), (1, 6), (2, 5)]


def test_each_division_has_its_own_bracket_unless_there_is_one_open_class():
    field = Field(4, drawn=False, one_class=False)
    for level in (1, 2):
        field.enter(level=level)
    draw_stages(field.dm)
    sizes = {stage.division: len(stage.bracket.seeds) for stage in field.state.stages}
    assert sizes == {JoustingClass.BACHELOR: 4, JoustingClass.ESQUIRE: 2}
    field.change_settings(one_class=True)
    assert (field.queue, field.step.do) == ([], Do.DRAW)
    draw_stages(field.dm)
    assert (list(standings(field.state)), len(field.bracket.seeds)) == ([OPEN], 6)
    with pytest.raises(Refused, match="one open division"):
        place_in_class(field.dm, knight=field.seed[1], jousting_class=JoustingClass.ESQUIRE)


def test_challenges_in_one_open_class_pair_any_levels():
    field = Field(1, "challenges", drawn=False)
    field.enter(level=14)
    field.play()
    assert list(field.public.champions) == [OPEN]


@pytest.mark.parametrize("change", [{"format": "swiss"}, {"one_class": False}, {"best_of": 3}])
def test_the_settings_of_a_stage_are_fixed_once_it_has_begun(change):
    field = Field(4)
    field.win(1)
    with pytest.raises(Refused, match="A stage has begun"):
        field.change_settings(**change)
    field.change_settings(third_place=True, second_stage="knockout", second_takes=2)
    assert field.queue == [(2, 3)]


def test_nobody_is_paired_or_unpaired_by_hand_in_a_drawn_stage():
    field = Field(4)
    with pytest.raises(Refused, match="draw decides"):
        pair(field.dm, red=field.seed[1], blue=field.seed[2], lances=LanceHead.BLUNT)
    with pytest.raises(Refused, match="draw decides"):
        pair_everyone(field.dm)
    with pytest.raises(Refused, match="walkover"):
        cancel_match(field.dm, match=field.match_of(1).id)


def test_practice_comes_before_the_draw():
    field = Field(4, drawn=False, practice_days=1)
    field.play(until=Do.DRAW)
    assert ({m.kind for m in field.state.ridden}, field.scope.today.number) == ({"practice"}, 2)


@pytest.mark.parametrize(
    ("format_", "settings", "reason"),
    [
        ("swiss", {"swiss_rounds": 4}, "only 3 foes"),
        ("round-robin", {"second_stage": "knockout", "second_takes": 8}, "only 4 ride"),
    ],
)
def test_an_impossible_draw_is_refused_with_the_reason(format_, settings, reason):
    field = Field(4, format_, drawn=False, **settings)
    assert (field.step.do, reason in field.step.subject.why_not) == (Do.CHANGE_FORMAT, True)
    with pytest.raises(Refused, match=reason):
        draw_stages(field.dm)


def win_all(field):
    while field.queue:
        field.win(min(field.queue[0]))


def test_pools_feed_a_knockout_in_which_the_winner_of_each_meets_the_others_second():
    field = Field(8, "round-robin", second_stage="knockout")
    win_all(field)
    draw_stages(field.dm)
    assert field.queue == [(1, 3), (2, 4)]
    field.win(3, 4, 4)
    assert field.step.do is Do.END_JOUSTS
    table = [(row.place, *field.numbers([row.knight.id])) for row in standings(field.state)[OPEN]]
    assert table == [(1, 4), (2, 3), (3, 1), (3, 2), (5, 5), (5, 6), (7, 7), (7, 8)]


def test_the_next_knight_goes_on_in_place_of_a_qualifier_who_has_withdrawn():
    field = Field(4, "round-robin", second_stage="knockout", second_takes=2)
    win_all(field)
    withdraw(field.dm, knight=field.seed[2])
    draw_stages(field.dm)
    assert field.queue == [(1, 3)]


def test_days_of_challenges_feed_a_knockout():
    field = Field(6, "challenges", drawn=False, second_stage="knockout", joust_days=2)
    field.play(until=Do.DRAW)
    best = {row.knight.id for row in standings(field.state)[OPEN] if row.place <= 4}
    draw_stages(field.dm)
    assert (field.scope.today.number, set(field.bracket.seed_of)) == (2, best)
    field.play()
    assert [k.id for k in field.public.champions[OPEN]] == [field.bracket.pairings[-1].winner]


def test_three_stages_chain():
    field = Field(9, "swiss", second_stage="round-robin", third_stage="knockout")
    field.play()
    assert [len(stage.bracket.seeds) for stage in field.state.stages] == [9, 4, 2]


def test_a_player_touches_a_shield_and_the_others_choose_up_to_the_next_player():
    field = Field(8, players=(1, 4), shield_touch=True)
    assert (field.queue, field.step.do) == ([], Do.TOUCH_SHIELD)
    with pytest.raises(Forbidden):
        touch_shield(field.player(field.seed[4]), knight=field.seed[1], foe=field.seed[2])
    with pytest.raises(Refused, match="not the turn"):
        touch_shield(field.player(field.seed[4]), knight=field.seed[4], foe=field.seed[2])
    touch_shield(field.player(field.seed[1]), knight=field.seed[1], foe=field.seed[2])
    assert field.numbers(one for one, _ in field.bracket.touches) == (1, 3)
    assert field.bracket.chooser == field.seed[4]
    with pytest.raises(Refused, match="cannot be touched"):
        touch_shield(field.dm, knight=field.seed[4], foe=field.seed[2])
    touch_shield(field.dm, knight=field.seed[4])
    assert (len(field.queue), field.queue[0]) == (4, (1, 2))


def test_each_touch_is_shown_and_no_phone_can_choose_ahead_of_the_board():
    field = Field(6, players=(4,), shield_touch=True)
    set_pace(field.dm, pace="stately")
    player = field.player(field.seed[4])
    hold(field.dm)
    touch_shield(field.dm, knight=field.seed[3], foe=field.seed[6])
    assert [field.numbers((c.knight, c.foe)) for c in field.scope.reveal.held_cues(TouchCue)] == [
        (3, 6),
        (4, 5),
    ]
    with pytest.raises(Refused, match="not the turn"):
        touch_shield(player, knight=field.seed[4], foe=field.seed[5])


def test_a_newcomer_before_the_first_match_is_seeded_last():
    field = Field(4)
    field.seed[5] = field.enter()
    assert (seeds(field), field.queue) == ([1, 2, 3, 4, 5], [(4, 5), (2, 3)])


def test_a_late_entry_takes_a_bye_while_there_is_one():
    field = Field(7)
    field.win(2)
    assert not why_sign_up_is_closed(field.state)
    field.seed[8] = field.enter()
    assert field.queue == [(4, 5), (3, 6), (1, 8)]
    assert "no room" in why_sign_up_is_closed(field.state)
    add_knights(field.dm, arrivals=[KnightDraftFactory()])
    with pytest.raises(Refused, match="no room for a late entry"):
        admit_everyone(field.dm)
    field.play()


def test_a_late_entry_joins_the_next_swiss_round():
    field = Field(4, "swiss", swiss_rounds=3)
    field.win(1)
    field.seed[5] = field.enter()
    with pytest.raises(Refused, match="No Swiss round"):
        pair_swiss_rounds(field.dm)
    field.win(2)
    end_day(field.dm, day=1, healing=Healing.BOOK)
    pair_swiss_rounds(field.dm)
    assert (field.queue, field.record(field.seed[5])) == ([(3, 4), (1, 2)], (1, 0))
