import pytest

from tests.ladder.steps import member


@pytest.fixture
def lee(db):
    return member("리신 장인")


@pytest.fixture
def rival(db):
    return member("Insec")
