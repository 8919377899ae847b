import pytest

from support.bench import RegisterBench


@pytest.fixture
def bench():
    return RegisterBench()


@pytest.fixture
def table(bench):
    return bench.table
