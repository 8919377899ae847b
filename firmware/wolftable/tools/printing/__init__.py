"""Everything that is printed on paper: cards, role tokens, pod labels and the players' guide."""

from collections.abc import Sequence

from wolftable.tools.printing.cards import add_cards
from wolftable.tools.printing.guide import add_guide
from wolftable.tools.printing.labels import add_labels
from wolftable.tools.printing.sheets import Sheets
from wolftable.tools.printing.tokens import add_tokens
from wolftable_engine.roles import Role


def printable(roles: Sequence[Role], paper: str) -> bytes:
    """One PDF, on "a4" or "letter" paper, to be printed on both sides."""
    sheets = Sheets(paper)
    add_cards(sheets, roles)
    add_tokens(sheets, roles)
    add_labels(sheets)
    add_guide(sheets)
    return bytes(sheets.output())
