"""`wolftable wiring`: the build guide."""

from dataclasses import replace
from pathlib import Path

import click

from wolftable.core.errors import InputError, TableError
from wolftable.storage.files import read_file, write_file
from wolftable.storage.settings import load_settings
from wolftable_wiring.build import LAMP_ENABLE, MOST_PODS, USUAL, Build, BuildKind
from wolftable_wiring.check import check


@click.command()
@click.option("--out", required=True, metavar="DIR", help="The folder to write the guide in.")
@click.option(
    "--build", "kind", type=click.Choice(list(USUAL)), help="Instead of this table's build."
)
@click.option("--pods", type=int, metavar="N", help="Instead of this table's pods, or seats.")
def wiring(out: str, kind: BuildKind | None, pods: int | None) -> None:
    """Write the build guide for this table's settings."""
    build = _chosen(load_settings().build, kind, pods)
    findings = check(build)
    if refusals := [finding.message for finding in findings if not finding.is_warning]:
        raise InputError("\n".join(refusals))
    if not out.strip():
        raise InputError("--out is empty. Name a folder, as in: --out guide")
    page = _write_guide(build, Path(out))
    for finding in findings:
        click.echo(f"Warning: {finding.message}", err=True)
    click.echo(f"Wrote {page}, with parts.csv beside it. Open it in a browser to read or print.")


def _chosen(own: Build, kind: BuildKind | None, pods: int | None) -> Build:
    """Moved pins belong to the table's own kind of build, and stay only with it."""
    if kind and kind != own.kind:
        own = replace(own, kind=kind, pods=MOST_PODS[kind], pins=USUAL[kind]().pins)
    pods = own.pods if pods is None else pods
    moved = {LAMP_ENABLE: None, **own.pins}
    return replace(own, pods=pods, pins=USUAL[own.kind](pods).with_pins(moved).pins)


def _write_guide(build: Build, folder: Path) -> Path:
    from wolftable_wiring.guide import OPENINGS, guide

    try:
        for name, opening in OPENINGS.items():
            _refuse_to_lose(folder / name, opening)
        for name, text in guide(build).items():
            write_file(folder / name, text.encode())
    except TableError as error:
        if not isinstance(error.__cause__, OSError):
            raise
        raise InputError(
            f"Cannot write in {folder}: {error.__cause__.strerror}. "
            "Give --out a folder that you can write in."
        ) from error
    return folder / "index.html"


def _refuse_to_lose(file: Path, opening: str) -> None:
    found = read_file(file, 1024)
    if found and not found.replace(b"\r", b"").startswith(opening.encode()):
        raise InputError(
            f"{file} is not from a guide, and would be lost. Give --out another folder."
        )
