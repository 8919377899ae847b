import pytest

from support.bench import Bench


@pytest.fixture
def bench():
    return Bench()


@pytest.fixture
def table(bench):
    return bench.table
