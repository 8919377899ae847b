"""`wolftable party`: a game night on a laptop and phones."""

import click


@click.command()
@click.option(
    "--host",
    metavar="ADDRESS",
    help="Listen only on this IPv4 address of this computer. Without it, on all of them.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port to serve on. Without it, a free one is found.",
)
@click.option("--no-browser", is_flag=True, help="Print the address, but do not open it.")
def party(host: str | None, port: int | None, no_browser: bool) -> None:
    """Play with friends: this computer is the table, and phones are the pods."""
    from wolftable.party.running import run_party
    from wolftable.storage.home import find_home
    from wolftable.web.serving import open_browser

    def on_ready(host_page: str, join_pages: list[str]) -> None:
        click.echo(f"The table's page is {host_page} (Ctrl-C stops it)")
        for page in join_pages:
            click.echo(f"Phones join at {page}")
        if not join_pages:
            click.echo("This computer is on no network. Join the Wi-Fi that the phones are on.")
        if not no_browser:
            open_browser(host_page)

    run_party(find_home(), host, port, on_ready)
