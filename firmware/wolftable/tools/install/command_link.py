"""The link that puts `wolftable` on everyone's PATH, sudo's included."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from wolftable.tools.install.ledger import Ledger
from wolftable.tools.install.steps import InstallStep, Remove, Symlink, link_path
from wolftable.tools.install.system import System
from wolftable.tools.install.texts import COMMAND_LINK


def add(system: System, ledger: Ledger) -> Iterator[InstallStep]:
    program, present = _program(system), _present(system)
    if present == program or present not in (None, *ledger.programs):
        return
    if present is not None:
        yield Remove(COMMAND_LINK)
    ledger.programs.append(program)
    yield Symlink(COMMAND_LINK, program, f"link {COMMAND_LINK}: the command, in any folder")


def take_away(system: System, ledger: Ledger) -> Iterator[InstallStep]:
    if _present(system) in ledger.programs:
        yield Remove(COMMAND_LINK, f"remove {COMMAND_LINK}")


def notes(system: System, ledger: Ledger) -> Iterator[str]:
    if _present(system) not in (None, _program(system), *ledger.programs):
        yield (
            f"{COMMAND_LINK} is not the installer's, so it stays, and `wolftable` may run another "
            f"program than {_program(system)}. To change that, remove it and install again."
        )


def _program(system: System) -> str:
    return str(PurePosixPath(system.python).with_name("wolftable"))


def _present(system: System) -> str | None:
    """The program that the command runs now, if there is such a command."""
    path = link_path(system, COMMAND_LINK)
    if path.is_symlink():
        return str(path.readlink())
    return COMMAND_LINK if path.exists() else None
