import pytest

from tests.support.melee import lay_melee
from tests.support.web import played


@pytest.fixture
def site(gm):
    lay_melee(gm)
    with played(gm) as site:
        yield site


@pytest.fixture
def page(site):
    return site.gm
