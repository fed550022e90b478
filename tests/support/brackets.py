"""Sets up a tournament with a drawn format, and plays it."""

from random import Random

from knights.actions.roster import add_knights
from lists.actions.draws import draw_stages
from lists.actions.entry import admit_everyone
from lists.actions.match.attempts import call_match
from lists.actions.match.overrides import declare_result
from lists.actions.tournaments import create_tournament
from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side
from tests.support.cast import Cast
from tests.support.factories import KnightDraftFactory
from tourney.core.live.board_control import set_pace
from tourney.engine.settings import TournamentSettings
from tourney.flow.next_step import Do
from tourney.flow.rehearsal import carry_out, next_step


class Field(Cast):
    """One open division of knights named `Seed 1` and so on, who are seeded in that order.

    `players` holds the seeds of the players' knights, and `seed[n]` is a knight's id.
    """

    def __init__(self, size=8, format_="knockout", rules="adnd1", players=(), drawn=True, **more):
        self.rng, self.system = Random(size), SYSTEMS[rules]
        settings = TournamentSettings(format=format_, one_class=True, melee=False, fee_rate=0)
        arrivals = [
            KnightDraftFactory(
                name=f"Seed {number}",
                sheet=self.sheet(),
                is_player=number in players,
            )
            for number in range(1, size + 1)
        ]
        with create_tournament(
            name="The Test Bracket",
            rules=rules,
            options=self.system.options(),
            settings=settings.with_changes(
                **{"seeding": "the order they were added in", "magic_allowed": True} | more
            ),
            rng=self.rng,
        ) as ctx:
            self.seed = dict(enumerate(add_knights(ctx, arrivals=arrivals), start=1))
            admit_everyone(ctx)
            set_pace(ctx, pace="instant")
        self.id = ctx.tournament.pk
        if drawn:
            draw_stages(self.dm)

    @property
    def stage(self):
        return self.state.stages[-1]

    @property
    def bracket(self):
        return self.stage.bracket

    @property
    def step(self):
        return next_step(self.dm)

    def numbers(self, knights):
        number_of = {knight: number for number, knight in self.seed.items()}
        return tuple(number_of.get(knight) for knight in knights)

    @property
    def queue(self):
        """List the booked matches, each as two seeds."""
        return [self.numbers(match.knights) for match in self.state.queue]

    def match_of(self, seed):
        return next(m for m in self.state.queue if self.seed[seed] in m.knights)

    def win(self, *seeds):
        """Have each of these seeds win his booked match. Return the last match's id."""
        for seed in seeds:
            match = self.match_of(seed)
            call_match(self.dm, match=match.id)
            declare_result(
                self.dm, match=match.id, winner=Side(match.knights.index(self.seed[seed]))
            )
        return match.id

    def both_fall(self, seed):
        match = self.match_of(seed)
        call_match(self.dm, match=match.id)
        declare_result(self.dm, match=match.id, winner=None)
        return match.id

    def take_a_step(self):
        carry_out(self.dm, self.step)

    def play(self, until=Do.FINISH):
        """Take each next step, with the app's dice."""
        while (step := self.step).do is not until:
            carry_out(self.dm, step)
