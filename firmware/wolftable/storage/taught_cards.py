"""The cards that the table has been taught: which tag is which role."""

import filecmp
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from wolftable.core.errors import InputError, TableError
from wolftable.storage.files import read_file, spare_name, write_file
from wolftable.storage.lenient_toml import Assignment, Heading, Key, is_newer, statements
from wolftable_engine.decks import parse_role
from wolftable_engine.errors import RuleError
from wolftable_engine.text import decode, plain, quoted
from wolftable_engine.values import Role

FORMAT = 1
SIZE_LIMIT = 256 * 1024

_UID_BYTES = (4, 7, 10)
_HEX = re.compile(r"(?:[0-9a-f]{2})+")
_NEWER = "{} was written by a newer wolftable, so this one will not change it. Please update."


class TaughtCards(Mapping[str, Role]):
    """The role of each known tag, by its UID in lower-case hex.

    Opening never raises; `damage` says what was wrong. The file's cards are laid over `cards`.
    With no path, nothing is read or written.
    """

    def __init__(self, path: Path | None, cards: Mapping[str, Role] = {}) -> None:
        self.path = path
        self.damage: str | None = None
        self._cards = dict(cards)
        self._may_overwrite = True
        if path:
            self._open(path)

    def __getitem__(self, uid: str) -> Role:
        return self._cards[uid]

    def __iter__(self) -> Iterator[str]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)

    def teach(self, uid: str, role: Role) -> None:
        """Gives a tag its role, which holds even if saving raises."""
        self._cards[uid] = role
        self._save()

    def forget(self, *uids: str) -> None:
        for uid in uids:
            self._cards.pop(uid, None)
        self._save()

    def back_up(self, backup: Path) -> None:
        if not self:
            raise TableError("There are no cards to back up. Teach some: wolftable cards teach")
        if (raw := read_file(backup, SIZE_LIMIT)) and _Contents(raw).problem:
            raise InputError(f"{backup} exists, and is not a backup of cards. Choose another name.")
        write_file(backup, _to_file(self))

    def restore(self, backup: Path) -> list[str]:
        """Teaches every card in a backup, or none of them. Returns their UIDs."""
        if (raw := read_file(backup, SIZE_LIMIT)) is None:
            raise InputError(f"There is no file {backup}. Check its name.")
        contents = _Contents(raw)
        if contents.problem:
            raise InputError(
                f"Nothing was restored from {backup}: {contents.problem}. "
                "Correct it, or use another backup."
            )
        self._cards |= contents.cards
        self._save()
        return [*contents.cards]

    def _open(self, path: Path) -> None:
        try:
            raw = read_file(path, SIZE_LIMIT)
        except InputError as error:
            self.damage, self._may_overwrite = str(error), False
            return
        if raw is None:
            return
        contents = _Contents(raw)
        self._cards |= contents.cards
        if contents.is_newer:
            self.damage, self._may_overwrite = _NEWER.format(path), False
        elif contents.problem:
            self._salvage(path, contents)

    def _salvage(self, path: Path, contents: "_Contents") -> None:
        kept = f"{path} was damaged: {contents.problem}. Cards kept: {len(contents.cards)}."
        try:
            aside = _set_aside(path)
        except OSError as error:
            self.damage = f"{kept} It cannot be set aside: {error.strerror}. Check the disk."
            self._may_overwrite = False
            return
        self.damage = f"{kept} It is set aside as {aside.name}. Teach any missing cards again."
        with suppress(TableError):  # Then the next start salvages it again.
            self._save()

    def _save(self) -> None:
        if not self._may_overwrite:
            raise TableError(f"The cards are not saved. {self.damage}")
        if self.path:
            write_file(self.path, _to_file(self))


def parse_uid(typed: str) -> str:
    """Reads a UID however a reader app prints it: `04:A1:B2:C3`, `04 a1 b2 c3`, `0x04A1B2C3`."""
    uid = _digits(plain(typed, "_"))
    if not _HEX.fullmatch(uid) or len(uid) // 2 not in _UID_BYTES:
        raise InputError(f"{quoted(typed)} is not a UID. Give 8, 14 or 20 hex digits: 04a1b2c3.")
    return uid


def uid_warning(uid: str) -> str | None:
    """Why a tag that was taught by this UID may never be read as it."""
    first_of_four = uid[:2] if len(uid) == 8 else None
    if first_of_four == "08":
        return (
            f"The readers will refuse {uid}: 4 bytes that begin 08 are made up anew each time, "
            "as by a phone. Use a sticker instead."
        )
    if first_of_four == "88":
        return (
            f"{uid} looks cut short: 88 marks the start of a longer UID, which other stickers "
            "may share. Teach all 7 bytes, or use another sticker."
        )
    if len(uid) // 2 not in _UID_BYTES:
        return f"The readers will never read {uid}: a UID has 8, 14 or 20 hex digits."
    return None


class _Contents:
    """What could be read of a file of cards."""

    def __init__(self, raw: bytes) -> None:
        self.cards: dict[str, Role] = {}
        self.problem: str | None = None
        """The first thing that is wrong with it."""
        self._format: object = None
        if len(raw) > SIZE_LIMIT:
            self._note(f"it is over {SIZE_LIMIT // 1024} kB")
        for statement in statements(decode(raw)):
            if isinstance(statement, Assignment):
                for key, value in statement.entries():
                    self._take(statement.line, key, value)
            elif statement != Heading(statement.line, ("cards",)):
                self._note(f"line {statement.line} cannot be read")
        self.is_newer = is_newer(self._format, FORMAT)
        if self.is_newer:
            self.problem = "a newer wolftable wrote it"
        elif str(self._format) != str(FORMAT):
            self._note(f"it has no line format = {FORMAT}")

    def _take(self, line: int, key: Key, value: object) -> None:
        if key == ("format",):
            self._format = value
            return
        uid, role = _digits(key[-1]), _role(value)
        if role is None or not _HEX.fullmatch(uid):
            self._note(f"line {line} is not a UID and a role")
        elif self.cards.setdefault(uid, role) != role:
            self._note(f"line {line} gives a tag a second role")

    def _note(self, problem: str) -> None:
        self.problem = self.problem or problem


def _digits(folded: str) -> str:
    return re.sub(r"0x|[_:,]", "", folded)


def _role(value: object) -> Role | None:
    with suppress(RuleError):
        return parse_role(str(value))
    return None


def in_role_order(cards: Mapping[str, Role]) -> list[tuple[str, Role]]:
    return sorted(cards.items(), key=lambda card: (list(Role).index(card[1]), card[0]))


def _to_file(cards: Mapping[str, Role]) -> bytes:
    lines = ["# The cards that this table knows.", f"format = {FORMAT}", "", "[cards]"]
    lines += [f'{uid} = "{role}"' for uid, role in in_role_order(cards)]
    return "".join(f"{line}\n" for line in lines).encode()


def _set_aside(path: Path) -> Path:
    """Gives the file a second name. Renaming it would lose the cards if the power then failed."""
    aside = spare_name(f"{path}.damaged", reuse=lambda name: filecmp.cmp(path, name, False))
    if not aside.exists():
        try:
            aside.hardlink_to(path.resolve())
        except OSError:
            shutil.copyfile(path, aside)
    return aside
