"""Who was unhorsed in each finished match, which its result does not always say."""

from django.db.models import Exists, OuterRef

from lists.field import Field
from lists.models import Pass, Roll
from lists.riding import Riding
from lists.rules.beats import Tally, load_beats
from tourney.core.rules.prompts import Side


def fallen(field: Field) -> dict[int, list[Side]]:
    """Map each ridden match to the riders who were on the ground at its end."""
    passes, rolls = field.sight.rows(Pass), field.sight.rows(Roll)
    later = passes.filter(call=OuterRef("call"), number__gt=OuterRef("number"))
    last_beats = dict(passes.exclude(Exists(later)).values_list("call", "beats"))
    finished = passes.filter(call=OuterRef("call"), number=OuterRef("number"))
    ended_mid_pass = set(rolls.exclude(Exists(finished)).values_list("call", flat=True))

    def tallies(match: int, call: int) -> list[Tally]:
        if call in ended_mid_pass and (riding := Riding.of(field.sight, match)):
            return riding.tallies
        return load_beats(last_beats[call][-1:])[0].tallies if call in last_beats else []

    return {
        match.id: [Side(side) for side, t in enumerate(tallies(match.id, match.call)) if t.unhorsed]
        for match in field.ridden
    }
