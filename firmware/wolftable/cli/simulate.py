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

    from wolftable.sim.simulator.host import Host
    from wolftable.sim.simulator.server import USUAL_PORT, Simulator
    from wolftable.storage.home import find_home
    from wolftable.web.serving import listen, open_browser, serve

    def on_ready() -> None:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        click.echo(f"The table is set at {address} (Ctrl-C stops it)")
        if not no_browser:
            open_browser(address)

    with listen("127.0.0.1", port, USUAL_PORT) as listener, suppress(KeyboardInterrupt):
        simulator = Simulator(Host(find_home(emulated=True).games, Random()))
        asyncio.run(serve(simulator.app, listener, on_ready))
