"""Errors that are meant for people. Each message gives the cause, and then the cure."""


class TableError(Exception):
    """A check, a part or a game failed."""

    exit_status = 1


class InputError(TableError):
    """Something that was typed or saved is refused."""

    exit_status = 2
