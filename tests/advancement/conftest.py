import pytest

from tests.advancement.moves import Evening
from tests.factories import CharacterFactory


@pytest.fixture
def evening(cast):
    return Evening(cast)


@pytest.fixture
def aymer(cast):
    return CharacterFactory(campaign=cast.campaign, name="Sir Aymer", owner=cast.odo)
