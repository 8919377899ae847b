import pytest

from support.bots_at_table import BotsAtTable


@pytest.fixture
def seat_bots(tmp_path, caplog):
    """Bots play on after a fault of their own, so the log is all that shows one."""
    tables = []

    def seat_bots(*deal_and_seed, **how):
        tables.append(BotsAtTable(tmp_path / f"{len(tables)}.sqlite", *deal_and_seed, **how))
        return tables[-1]

    yield seat_bots
    for table in tables:
        table.close()
    assert not any(record.exc_info for record in caplog.get_records("call"))
