from wolftable.table import Table


async def guided_check(table: Table) -> None:
    pass
