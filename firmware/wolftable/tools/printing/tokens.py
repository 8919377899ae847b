"""A token for each card of the deck, to lay face up and argue with."""

from collections.abc import Sequence

from wolftable.output.pictures import CREDIT
from wolftable.output.titles import role_title
from wolftable.tools.printing.cards import TEAMS
from wolftable.tools.printing.sheets import INK, MOON, WHITE, Font, Grid, Sheets
from wolftable_engine.decks import team_of
from wolftable_engine.roles import Role

_TOKENS = Grid(across=7, down=5, width=35, height=35)
_NAME = Font("Times", "B", 8.5, WHITE)


def add_tokens(sheets: Sheets, roles: Sequence[Role]) -> None:
    each = _TOKENS.across * _TOKENS.down
    for start in range(0, len(roles), each):
        sheets.add_page()
        for role, (x, y) in zip(roles[start:], sheets.corners(_TOKENS), strict=False):
            _token(sheets, role, x + _TOKENS.width / 2, y + _TOKENS.height / 2)
        sheets.cut_marks(_TOKENS)
        sheets.note(
            "Lay out the token of each card in the deck, and move them to the players who claim "
            f"them. {CREDIT}."
        )
        sheets.add_page()
        sheets.note("This side is empty: it is the back of the tokens.")


def _token(sheets: Sheets, role: Role, x: float, y: float) -> None:
    _, colour = TEAMS[team_of(role)]
    sheets.disc(x, y, 32, colour)
    sheets.disc(x, y - 3.7, 20.5, MOON)
    sheets.picture(role, x, y - 3.7, 14.5, INK)
    sheets.words(role_title(role), x - 14, y + 7.2, 28, _NAME)
