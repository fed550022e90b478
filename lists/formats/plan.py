"""Reads from a tournament's settings which stages it has, and whether a field can ride them."""

from tourney.engine.names import counted
from tourney.engine.schema import Schema
from tourney.engine.settings import Format, LaterStage, TournamentSettings


class StagePlan(Schema):
    """The settings that a stage is drawn under, which cannot change once it has begun."""

    format: Format
    takes: int = 0
    """This many knights come from the stage before. The first stage takes everyone."""
    best_of: int = 1
    final_best_of: int = 1
    rounds: int | None = None
    pool_size: int | None = None
    shield_touch: bool = False


def stage_plans(settings: TournamentSettings) -> list[StagePlan]:
    if settings.one_off:
        return [StagePlan(format=Format.CHALLENGES)]
    later = {2: settings.second_stage, 3: settings.third_stage}
    takes = {2: settings.second_takes, 3: settings.third_takes}
    return [_plan(settings, settings.format, 0)] + [
        _plan(settings, Format(stage), takes[number])
        for number, stage in later.items()
        if stage is not LaterStage.NONE
    ]


def _plan(settings: TournamentSettings, format_: Format, takes: int) -> StagePlan:
    if format_ is Format.CHALLENGES:
        return StagePlan(format=format_)
    is_round_robin = format_ is Format.ROUND_ROBIN
    return StagePlan(
        format=format_,
        takes=takes,
        best_of=settings.best_of,
        final_best_of=settings.final_best_of if format_.is_elimination else 1,
        rounds=settings.swiss_rounds if format_ is Format.SWISS else None,
        pool_size=settings.pool_size if is_round_robin else None,
        shield_touch=settings.shield_touch and not is_round_robin,
    )


def sent_on(plans: list[StagePlan], number: int) -> int:
    """Count the knights who go on from the stage of that number. None do from the last."""
    return plans[number].takes if number < len(plans) else 0


def why_impossible(plans: list[StagePlan], knights: int) -> str:
    """Check a first stage of that many knights. The settings themselves check the later stages."""
    first, *later = plans
    if (first.rounds or 0) >= knights:
        foes = counted(knights - 1, "foe")
        return f"{first.rounds} Swiss rounds are too many, since each knight has only {foes}."
    if later and later[0].takes > knights:
        return f"The second stage takes the best {later[0].takes}, but only {knights} ride."
    return ""
