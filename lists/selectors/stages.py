"""Read each drawn stage's facts, and have its format work out the bracket."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from knights.rules.classes import OPEN, Division, parse_division
from lists.formats.bracket import Bracket, Decision, Drawn, Facts, How, Ride
from lists.formats.plan import StagePlan, sent_on, stage_plans
from lists.formats.stages import build
from lists.models import DrawnPair, PairingRuling, RoundLength, Seed, Stage
from lists.selectors.fouls import foul_summaries
from lists.selectors.matches import match_summaries
from tourney.core.log.cache import cached_selector
from tourney.core.log.scope import ReadScope
from tourney.engine.settings import Format


@dataclass(frozen=True)
class StageState:
    id: int
    division: Division
    number: int
    plan: StagePlan
    bracket: Bracket
    places: dict[int, int]
    """This maps each knight who is seeded by his place in the stage before to that place."""
    log_entry: int

    @property
    def name(self) -> str:
        return "Pools" if self.bracket.facts.pools > 1 else self.plan.format.label

    @property
    def title(self) -> str:
        return self.name if self.division is OPEN else f"{self.division}: {self.name.lower()}"


@cached_selector
def stage_states(scope: ReadScope) -> list[StageState]:
    """List the stages by division, the highest first, and then in the order that they are ridden.

    A stage is left out if the settings have changed since its draw, or while the stage that its
    seeds come from is unfinished again.
    """
    plans = stage_plans(scope.settings)
    if not scope.settings.has_a_draw or not (draws := _draws(scope)):
        return []
    rides: dict[int, dict[str, list[Ride]]] = defaultdict(lambda: defaultdict(list))
    for m in match_summaries(scope):
        ride = Ride(m.id, m.knights, bool(m.attempt), bool(m.outcome), m.winner)
        rides[m.stage.id][m.pairing].append(ride)
    found: list[StageState] = []
    for index, draw in enumerate(draws):
        stage, earlier = draw.stage, found[-1] if found else None
        if earlier and earlier.division is not draw.division:
            earlier = None
        if (seeds := _seeded_knights(draw, earlier, plans)) is None:
            continue
        later = [d.stage for d in draws[index + 1 : index + 2] if d.division is draw.division]
        facts = replace(
            draw.facts,
            seeds=seeds,
            sends=sent_on(plans, stage.number),
            third_place=scope.settings.third_place,
            rides=rides[stage.pk],
            penalties=_penalties(scope, stage, *later),
        )
        places = {seeds[seed.number]: seed.place for seed in draw.seeds if seed.place}
        plan, entry = plans[stage.number - 1], stage.log_entry_id
        found.append(
            StageState(stage.pk, draw.division, stage.number, plan, build(facts), places, entry)
        )
    return found


@dataclass(frozen=True)
class _Draw:
    """A stage's own rows, which change far less often than its matches do."""

    stage: Stage
    division: Division
    seeds: list[Seed]
    facts: Facts


@cached_selector
def _draws(scope: ReadScope) -> list[_Draw]:
    plans = dict(enumerate(stage_plans(scope.settings), start=1))
    latest = {(row.division, row.number): row for row in scope.rows(Stage).exclude(number=0)}
    draws = [
        _draw(scope, stage, plan)
        for stage in latest.values()
        if (plan := plans.get(stage.number)) == StagePlan.model_validate(stage.plan)
        and (stage.division == OPEN) == scope.settings.one_class
    ]
    return sorted(draws, key=lambda draw: (-draw.division.order, draw.stage.number))


def _draw(scope: ReadScope, stage: Stage, plan: StagePlan) -> _Draw:
    seeds = list({seed.number: seed for seed in scope.rows(Seed).filter(stage=stage)}.values())
    pairs = scope.rows(DrawnPair).filter(stage=stage).values_list("round", "seed", "foe")
    rulings = {row.pairing: row for row in scope.rows(PairingRuling).filter(stage=stage)}
    facts = Facts(
        format=plan.format,
        seeds={},
        late=frozenset(seed.number for seed in seeds if seed.is_late),
        pools=stage.pools,
        rounds=plan.rounds,
        shield_touch=plan.shield_touch,
        best_of=plan.best_of,
        final_best_of=plan.final_best_of,
        lengths=dict(scope.rows(RoundLength).filter(stage=stage).values_list("round", "best_of")),
        drawn=[Drawn(*pair) for pair in pairs],
        decisions={
            key: Decision(frozenset((r.red_id, r.blue_id)), r.winner_id, How(r.how))
            for key, r in rulings.items()
            if r.how
        },
    )
    return _Draw(stage, parse_division(stage.division), seeds, facts)


def _seeded_knights(
    draw: _Draw, earlier: StageState | None, plans: list[StagePlan]
) -> dict[int, int] | None:
    number = draw.stage.number
    follows_a_draw = number > 1 and plans[number - 2].format is not Format.CHALLENGES
    if follows_a_draw and not (
        earlier and earlier.number == number - 1 and earlier.id < draw.stage.pk
    ):
        return None
    placed = earlier.bracket.placings if earlier and earlier.bracket.is_finished else []
    if not placed and any(seed.place for seed in draw.seeds):
        return None
    return {s.number: s.knight_id or placed[(s.place or 0) - 1].knight for s in draw.seeds}


def _penalties(scope: ReadScope, stage: Stage, later: Stage | None = None) -> Counter[int]:
    """Count the victories that fouls cancelled while this stage was the one being ridden."""
    end = later.log_entry_id if later else float("inf")
    fouls = (foul for foul in foul_summaries(scope) if stage.log_entry_id < foul.log_entry < end)
    return Counter(foul.knight for foul in fouls if foul.cancels_a_victory)
