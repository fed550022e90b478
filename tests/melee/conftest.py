import pytest

from melee.actions.fight import begin_melee
from tests.melee.support import draw_up


@pytest.fixture
def begun(cast):
    """Start a melee of Allycia and Odo against Scud and Maud, one round per exchange."""
    draw_up(cast, [cast.allycia, cast.odo], [cast.scud, cast.maud])
    begin_melee(cast.dm)
