import pytest

from tests.support.friends import Friends


@pytest.fixture
def friends(services):
    return Friends(services)
