import pytest

from support.bench import RegisterBench


@pytest.fixture
def bench():
    return RegisterBench()


@pytest.fixture
def emulator(bench):
    return bench.emulator
