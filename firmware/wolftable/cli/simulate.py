"""`wolftable simulate`: the table in a browser."""

from contextlib import suppress
from random import Random

import click


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port to serve on. Without it, a free one is found.",
)
@click.option("--no-browser", is_flag=True, help="Print the address, but do not open it.")
def simulate(port: int | None, no_browser: bool) -> None:
    """Play on a simulated table in your browser, with bots in the other seats."""
    import asyncio
    import threading
    import webbrowser

    from wolftable.sim.simulator.host import Host
    from wolftable.sim.simulator.server import listen, serve
    from wolftable.storage.home import find_home

    def on_ready(address: str) -> None:
        click.echo(f"The table is set at {address} (Ctrl-C stops it)")
        if not no_browser:  # Some browsers keep their caller waiting until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    with listen(port) as listener, suppress(KeyboardInterrupt):
        asyncio.run(serve(Host(find_home(emulated=True).games, Random()), listener, on_ready))
