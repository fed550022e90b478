"""Builds the public view of a match: the picture of its latest beat, and that pass's dice."""

from collections.abc import Sequence
from dataclasses import replace

from knights.heraldry.liveries import liveries
from lists.cues import BoutCue, MatchCue, PassCue
from lists.selectors.match.real_dice import original_faces, restore_face
from lists.selectors.match.replay import MatchReplay
from lists.selectors.matches import MatchSummary
from lists.selectors.state import TournamentState
from lists.systems.base import Outcome, Reason
from lists.systems.beats import Beat, Blow, Moment, Pose, Throw
from lists.systems.combat import describe_outcome
from lists.systems.effects import animations, sounds
from lists.systems.modified_pass import shown_faces
from lists.systems.sides import Side
from tourney.engine.choices import Choice
from tourney.web.public.facts import (
    PublicDie,
    PublicMatch,
    PublicMatchSummary,
    PublicPick,
    PublicRider,
    PublicRound,
)
from tourney.web.public.herald import Herald

BY_THE_LANCE = (Reason.LANCES, Reason.HITS)


def public_match(
    state: TournamentState, summary: MatchSummary, facts: PublicMatchSummary
) -> PublicMatch:
    replay = MatchReplay.of(state.scope, summary.id)
    assert replay
    number, beats, cues = _shown_pass(state, replay)
    dice = _dice(state, replay, number, beats, _next_throws(state, summary, number, cues))
    picks = _picks(replay, number, beats, bool(cues))
    waiting = replay.combat.initial_beat
    # The opening beat, where the riders wait, is shown but not stored, so it is not counted.
    count = sum(beat.messages != waiting.messages for beat in beats)
    herald, outcome = Herald(state, summary), summary.outcome
    match = _build_match(facts, herald, (number, count), beats or [waiting], outcome, dice, picks)
    return replace(match, is_reopened=replay.is_reopened)


def own_workings(state: TournamentState, match: PublicMatch, side: Side) -> list[tuple[str, str]]:
    """Label the working of each roll that the board has shown, for its roller's eyes only."""
    replay = MatchReplay.of(state.scope, match.summary.id)
    assert replay
    _, beats, _ = _shown_pass(state, replay)
    dice = {die.purpose: die for die in match.riders[side].dice}
    return [
        (throw.label, throw.own_explanation)
        for beat in beats
        for throw in beat.throws
        if throw.side is side and throw.own_explanation and (die := dice.get(throw.purpose))
        # A working must not give away a withheld target, nor a die that a hidden bonus changed.
        if die.target == throw.target and (die.target is not None or die.value == throw.value)
    ]


def _shown_pass(state: TournamentState, replay: MatchReplay) -> tuple[int, list[Beat], int]:
    """Return the number of the pass on the board, its beats so far and the count of its cues."""
    cues = [cue for cue in state.scope.reveal.showing(PassCue) if cue.match == replay.match.id]
    number, beats = replay.latest_pass()
    if cues:
        earlier = beats if cues[-1].pass_number == number else []
        number = cues[-1].pass_number
        beats = earlier + [cue.beat for cue in cues if cue.pass_number == number]
    return number, beats, len(cues)


def public_bout(
    state: TournamentState, summary: MatchSummary, facts: PublicMatchSummary, cue: MatchCue
) -> PublicMatch:
    herald = Herald(state, summary, is_in_run=True)
    outcome = cue.outcome if isinstance(cue, BoutCue) else None
    beats, place = [cue.beat], (cue.pass_number, int(bool(outcome)))
    match = _build_match(facts, herald, place, beats, outcome, [[], []], [[], []])
    if not outcome:
        # The riders have only entered, so that an introduction can be read.
        return match
    has_fallen = any(rider.unhorsed for rider in match.riders)
    return replace(match, beat="new", sounds=("crash", *["fall"] * has_fallen))


def _next_throws(
    state: TournamentState, match: MatchSummary, number: int, shown: int
) -> Sequence[Throw]:
    """Return the next beat's dice, which public screens show as not yet rolled."""
    cues = [cue for cue in state.scope.reveal.held_cues(PassCue) if cue.match == match.id]
    if not 0 < shown < len(cues) or cues[shown].pass_number != number:
        return ()
    return cues[shown].beat.throws


def _build_match(
    facts: PublicMatchSummary,
    herald: Herald,
    place: tuple[int, int],
    beats: list[Beat],
    outcome: Outcome | None,
    dice: list[list[PublicDie]],
    picks: list[list[PublicPick]],
) -> PublicMatch:
    number, count = place
    system, knights = facts.system, (facts.red, facts.blue)
    names = [knight.name for knight in knights]
    is_ruled = outcome is not None and outcome.reason in (Reason.DECLARED, Reason.FORFEIT)
    beat = beats[-1]
    before = beats[-2] if beats[1:] and not is_ruled else beat
    worn = liveries(facts.red.arms, facts.blue.arms)
    if facts.round and outcome:
        facts = replace(facts, round=facts.round.scored(outcome.winner))
    riders = []
    for side, look in zip(Side, beat.looks, strict=True):
        pose = look.pose
        if outcome and not look.tally.unhorsed:
            pose = Pose.VICTOR if outcome.winner is side else Pose.SEATED
        rider = PublicRider(
            knight=knights[side],
            side=side.colour,
            livery=worn[side],
            pose=pose,
            blow=look.blow if beat.moment is Moment.CLASH and not outcome else Blow.NONE,
            lance="shivered" if look.shivered else "whole",
            wounds=look.tally.wounds,
            markers=system.markers(look.tally, beat.tallies[side.foe]),
            props=(*look.props, *animations(before, beat, side)),
            unhorsed=look.tally.unhorsed,
            dice=dice[side],
            picks=picks[side],
            series=_series(facts.round, side),
        )
        riders.append(rider)
    is_between = beat.moment is Moment.AFTER
    tiebreak = "" if outcome else system.tiebreak((beat if is_between else beats[0]).tallies)
    words = system.describe(beat, names, herald.turn + number - 1)
    if tiebreak and is_between and system.scored_by in BY_THE_LANCE:
        words += " They are level, and call for fresh lances!"
    if outcome:
        # On foot the last beat tells the winner's spoils, which nobody should miss.
        is_told = system.is_mounted or is_ruled or facts.round
        story = herald.after(outcome) if is_told else words
    elif place == (1, 0):
        story = herald.before()
    else:
        story = herald.between(system, beat.tallies, number) if is_between else ""
    is_won = outcome is not None and outcome.winner is not None
    return PublicMatch(
        summary=facts,
        number=number,
        moment=Moment.AFTER if outcome else beat.moment,
        riders=riders,
        words="" if is_ruled else words,
        result=describe_result(facts, outcome) if outcome else "",
        story=story,
        tiebreak=tiebreak,
        beat=f"{number}.{count + bool(outcome)}",
        sounds=tuple(sounds(before, beat, is_won=is_won)),
    )


def describe_result(match: PublicMatchSummary, outcome: Outcome) -> str:
    """Nobody loses a drawn match that has no winner, since it is ridden again."""
    names = [match.red.name, match.blue.name]
    if outcome.winner is not None or not match.round:
        return describe_outcome(outcome, names)
    how = "fall together" if outcome.reason is Reason.DOUBLE_FALL else "cannot be parted"
    return "{} and {} {}.".format(*names, how)


def _series(round_: PublicRound | None, side: Side) -> tuple[bool, ...]:
    if not round_ or round_.best_of == 1:
        return ()
    return tuple(win < round_.score[side] for win in range(round_.wins_needed))


def _dice(
    state: TournamentState,
    replay: MatchReplay,
    number: int,
    beats: list[Beat],
    next_throws: Sequence[Throw],
) -> list[list[PublicDie]]:
    dice = {
        (t.side, t.purpose): PublicDie(
            t.purpose, t.label, t.dice, t.value, t.target, t.verdict, t.good, t.faces, t.under,
            t.total,
        )
        for beat in beats
        for t in beat.throws
    }  # fmt: skip
    # A target reveals both sheets, so none is public until the pass's first die is rolled.
    if replay.is_mid_pass and number == replay.number and not replay.result:
        for prompt, value in replay.open_pass.step:
            if not isinstance(prompt.asks, Choice):
                die = PublicDie(
                    prompt.purpose,
                    prompt.label,
                    str(prompt.asks),
                    None if value is None else prompt.asks.total(value),
                    prompt.target.value if prompt.target else None,
                    faces=shown_faces(prompt, value),
                    under=prompt.under,
                )
                dice.setdefault((Side(prompt.slot), prompt.purpose), die)
    for t in next_throws:
        awaited = PublicDie(t.purpose, t.label, t.dice, None, t.target, under=t.under)
        dice.setdefault((t.side, t.purpose), awaited)
    played = [side for side in Side if state.knights[replay.knights[side]].is_played]
    for key, face in original_faces(replay, number, played).items():
        if key in dice and dice[key].value is not None:
            dice[key] = replace(dice[key], **restore_face(dice[key], face))
    if not state.settings.targets_shown:
        dice = {key: replace(die, target=None, total=None) for key, die in dice.items()}
    return [[die for (side, _), die in dice.items() if side is mine] for mine in Side]


def _picks(
    replay: MatchReplay, number: int, beats: list[Beat], busy: bool
) -> list[list[PublicPick]]:
    """List each side's revealed choices. For the rest, say only whether they have been made."""
    picks = {
        (pick.side, pick.purpose): PublicPick(pick.purpose, pick.label, pick.chosen, pick.key)
        for beat in beats
        for pick in beat.picks
    }
    if not (busy or replay.result) and number == replay.number:
        for prompt, value in replay.open_pass.step:
            if prompt.choice:
                state = "Choosing…" if value is None else "Chosen"
                pick = PublicPick(prompt.purpose, prompt.label, state, is_awaited=value is None)
                picks[Side(prompt.slot), prompt.purpose] = pick
    return [[pick for (side, _), pick in picks.items() if side is mine] for mine in Side]
