"""Chooses the next step that the console's gold button offers, from entry to the last prize."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from django.urls import reverse

from knights.models import Kit
from knights.selectors.entry import admissible, awaiting_ruling
from lists.selectors import eligibility
from lists.selectors.bouts import next_bouts
from lists.selectors.match.replay import MatchReplay
from lists.selectors.pairing import open_slots, players_open_slots
from lists.selectors.state import TournamentState
from lists.selectors.titles import TitleStatus
from melee.rules import honours
from melee.rules.fighters import Status
from melee.rules.muster import SUGGESTED_EXCHANGES
from tourney.engine.names import counted, listed, listed_briefly
from tourney.prizes.selectors import claims
from tourney.prizes.selectors.ceremony import Ceremony

StepKind = Literal["post", "dialog", "link", "wait"]


@dataclass(frozen=True)
class Step:
    label: str
    why: str
    how: StepKind
    address: str


def _has_work(state: TournamentState) -> bool:
    """Say whether a list has a match to ride, bouts to run, or a rider who only needs gear."""
    return bool(state.in_progress or next_bouts(state)) or any(
        not eligibility.why_not_call(state, match)
        or any(knight.kit == Kit.State.FORFEITED for knight in state.riders(match))
        for match in state.queue
    )


class NextStepFinder:
    """Asks each stage of the tournament in turn for a step, and offers the first one found."""

    def __init__(self, state: TournamentState, replay: MatchReplay | None) -> None:
        self.state = state
        self.replay = replay
        self.ceremony = Ceremony(state)
        self.melee = self.ceremony.melee
        self.day = state.scope.today.number

    def next_step(self) -> Step:
        if self.state.is_closed:
            return self._step_before_prizes or self._ceremony_step()
        if self.state.settings.one_off:
            again = self._step("Ride again", "Or leave it there: all is saved.", "dialog", "pair")
            return (
                self._match_step()
                or self._claim_step()
                or self._entry_step()
                or self._challenge_step()
                or again
            )
        return (
            self._match_step() or self._entry_step() or self._challenge_step() or self._day_step()
        )

    @property
    def is_giving_prizes(self) -> bool:
        return self.state.is_closed and not self._step_before_prizes

    @cached_property
    def _step_before_prizes(self) -> Step | None:
        fighting = self._melee_step() or self._match_step() or self._other_list_step()
        return fighting or self._title_step() or self._muster_step() or self._claim_step()

    @cached_property
    def unpaired_players(self) -> str:
        """Say which players have foes yet to choose, and how many."""
        return listed_briefly(
            [f"{knight} has {left}" for knight, left in players_open_slots(self.state)]
        )

    def marshal_step(self) -> Step:
        step = self._match_step()
        if step and step.how == "post":
            return step
        return Step(
            "Nothing to ride", step.why if step else "The DM books the matches.", "wait", ""
        )

    def _other_list_step(self) -> Step | None:
        for number in self.state.lists if self.state.list_number else ():
            other = self.state.on(number)
            if other is not self.state and _has_work(other):
                state = (
                    "Nothing can be ridden here" if self.state.queue else "This arena has finished"
                )
                why = f"{state}, but list {number} has more to ride."
                return self._step(f"Go to list {number}", why, "link", "list", number)
        return None

    def _step(self, label: str, why: str, how: StepKind, name: str, *ids: object) -> Step:
        address = reverse(f"console:{name}", args=[self.state.scope.tournament.pk, *ids])
        return Step(label, why, how, address)

    def _match_step(self) -> Step | None:
        if self.replay:
            return self._pass_step(self.replay)
        callable_matches = [
            match for match in self.state.queue if not eligibility.why_not_call(self.state, match)
        ]
        if not self.state.settings.one_off and (bouts := next_bouts(self.state)):
            after = next(
                (match for match in callable_matches if not self.state.is_bout(match)), None
            )
            why = (
                "Up to {} against {}.".format(*self.state.riders(after))
                if after
                else "No player rides."
            )
            return self._step(
                f"Run {counted(len(bouts), 'bout')}", why, "post", "run_bouts", bouts[0].list_number
            )
        for match in callable_matches:
            why = "{} against {}".format(*self.state.riders(match))
            why += f", with {terms}." if (terms := self.state.terms(match)) else "."
            return self._step("Call the next match", why, "post", "call", match.id)
        for knight in (k for match in self.state.queue for k in self.state.riders(match)):
            if knight.kit == Kit.State.FORFEITED:
                why = eligibility.why_unfit(knight)
                return self._step("Find gear to ride with", why, "link", "statement", knight.id)
        return None

    def _pass_step(self, replay: MatchReplay) -> Step:
        name = replay.system.pass_name
        choosers = [self.state.knights[replay.knights[p.slot]] for p in replay.awaited if p.choice]
        label = f"{'Ride' if replay.system.is_mounted else 'Play'} {name} {replay.number}"
        why = "With the app's dice. Or type real ones below, or let the riders roll."
        if seated := listed(knight for knight in choosers if knight.is_seated):
            label = "Choose for them"
            why = f"Waiting for the phone of {seated}. You can choose below, or let the app."
        elif choosers:
            why = "The app chooses for them, and rolls. Or make their choices below."
        elif replay.dice:
            label = f"Roll the rest of the {name}"
        return self._step(label, why, "post", "ride", replay.match.pk, replay.number)

    def _entry_step(self) -> Step | None:
        knights = self.state.knights
        admissible_knights, held = (
            admissible(knights, self.state.settings),
            awaiting_ruling(knights, self.state.settings),
        )
        if len(held) == 1 and not admissible_knights:
            why = f"{held[0]} cannot enter without your ruling."
            return self._step("Rule on an entry", why, "dialog", "admit", held[0].id)
        if waiting := admissible_knights + held:
            who = f"{waiting[0]} waits" if len(waiting) == 1 else f"{len(waiting)} knights wait"
            why = f"{who} at the gate."
            if held:
                why += f" You must rule on {listed_briefly(held)}."
            how: StepKind = "dialog" if held else "post"
            return self._step("Admit and take the fees", why, how, "admit_everyone")
        if len(knights) < 2:
            return self._step("Add a knight", "It takes two to joust.", "link", "new_knight")
        for race in self.ceremony.title_races:
            if race.state is TitleStatus.ALONE and not self.state.scope.is_practice:
                alone = race.leaders[0].id
                return self._step("Rule on a class of one", str(race), "dialog", "alone", alone)
        return None

    def _challenge_step(self) -> Step | None:
        for challenge in self.state.open_challenges:
            challenger, foe = (
                self.state.knights[challenge.challenger],
                self.state.knights[challenge.foe],
            )
            why = f"{challenger} has challenged {foe}, and waits for an answer."
            if foe.is_seated:
                why = f"{challenger} has challenged {foe}, whose phone can answer. So can you."
            return self._step("Accept the challenge", why, "post", "accept", challenge.id)
        return None

    def _day_step(self) -> Step:
        if open_slots(self.state):
            why = "Pairs all who have matches left."
            if self.unpaired_players:
                why = "Pairs the non-player knights, and keeps foes for the players to challenge."
            return self._step("Pair everyone", why, "post", "fill_card")
        if step := self._other_list_step():
            return step
        if self.unpaired_players:
            why = (
                f"The players have matches left: {self.unpaired_players}. "
                "Let them challenge, or have their foes drawn for them."
            )
            return self._step("Pair the players too", why, "post", "fill_card_with_players")
        settings = self.state.settings
        if self.day >= settings.practice_days + settings.joust_days:
            why = "The last day's jousts are done. Ties are ridden off next."
            how: StepKind = "dialog" if self.state.has_booked_matches else "post"
            return self._step("Close the lists", why, how, "close")
        return self._end_day_step(
            "No two knights of one class are fit and have a match left today."
        )

    def _end_day_step(self, why: str) -> Step:
        return self._step(f"End day {self.day}", why, "dialog", "end_day", self.day)

    def _title_step(self) -> Step | None:
        unsettled = [c for c in self.ceremony.title_races if c.state is not TitleStatus.DECIDED]
        if tied := [race for race in unsettled if race.state is TitleStatus.TIED]:
            why = f"The title of {listed(race.jousting_class for race in tied)} is tied."
            return self._step("Ride off the ties", why, "post", "deciders")
        for race in unsettled:
            why = f"{race.jousting_class}: {race}"
            if race.state is TitleStatus.RIDING_OFF and any(k.hp <= 0 for k in race.level):
                return self._end_day_step(f"{why} They must be healed: overnight, or by a cure.")
            return self._step("Rule on a title", why, "dialog", "title", race.jousting_class)
        return None

    def _muster_step(self) -> Step | None:
        melee = self.melee
        if not self.state.settings.melee or melee.turn:
            return None
        if melee.muster and not honours.is_decided(melee.fighters):
            why = "Move anyone first, or name the Chevalier d'Honneur."
            return self._step("Begin the melee", why, "post", "begin")
        if any(match.day == self.day for match in self.state.ridden):
            return self._end_day_step("The melee is held on the day after the jousts.")
        why = "A mock battle between two sides of equal power. You can turn it off under Settings."
        return (
            self._step("Pick the melee's sides", why, "post", "muster")
            if melee.can_be_mustered
            else None
        )

    def _melee_step(self) -> Step | None:
        melee = self.melee
        if not melee.is_under_way:
            return None
        if melee.number > SUGGESTED_EXCHANGES:
            why = f"{melee.number - 1} exchanges are fought. Or let them fight another."
            return self._step("Call time", why, "post", "time")
        fighting = (Status.FIELD, Status.REFUGE)
        waiting = [
            f.id
            for f in melee.fighters.values()
            if f.status in fighting and f.id not in melee.orders
        ]
        without_orders = listed(
            k for knight in waiting if (k := self.state.knights[knight]).is_played
        )
        why = (
            f"No order yet from {without_orders}, who would do what is sensible."
            if without_orders
            else "All is ready."
        )
        return self._step(f"Fight exchange {melee.number}", why, "post", "exchange", melee.number)

    def _claim_step(self) -> Step | None:
        for claim in claims.claim_states(self.state.scope).values():
            winner, loser = self.state.knights[claim.winner], self.state.knights[claim.loser]
            if claim.state is claims.State.OFFERED:
                why = f"{winner} may claim the arms and horse of {loser}, or waive them."
                return self._step("Claim the gear", why, "dialog", "press", claim.id)
            if claim.state is claims.State.PRESSED:
                why = f"{loser} must answer the claim of {winner}."
                return self._step("Settle the ransom", why, "dialog", "answer", claim.id)
        return None

    def _ceremony_step(self) -> Step:
        if not (prize := self.ceremony.next):
            address = f"{reverse('new_tournament')}?carry={self.state.scope.tournament.pk}"
            why = "The tournament is over. Its knights, purses and records can be carried over."
            return Step("Begin another", why, "link", address)
        if prize.named_by and not prize.recipient:
            why = f"{prize.named_by} chooses a queen or king of love and beauty."
            return self._step(
                "Name the queen or king", why, "dialog", "sovereign", prize.named_by.id
            )
        why = f"{prize.title}: {prize.recipient}, with {prize.prize}."
        return self._step("Announce the next prize", why, "post", "announce", prize.key)
