"""The role cards: each sheet has faces on one side and backs on the other."""

import tomllib
from collections.abc import Sequence
from functools import cache

from wolftable.output.pictures import CREDIT, FOLDER
from wolftable.output.titles import role_title
from wolftable.storage.settings.keys import GAME_TITLES
from wolftable.tools.printing.sheets import GREY, INK, MOON, NIGHT, WHITE, Font, Grid, Sheets
from wolftable_engine.deal import Variant
from wolftable_engine.decks import box, team_of
from wolftable_engine.roles import Role, Team

CARDS = Grid(across=4, down=2, width=63, height=88)
STICKER = 25
_RIM = 3.5
_BLEED = 3
TEAMS = {
    Team.VILLAGE: ("VILLAGE TEAM", "#24507a"),
    Team.WEREWOLF: ("WEREWOLF TEAM", "#8c1f28"),
    Team.TANNER: ("A TEAM OF ONE", "#7d5420"),
}
_NAME = Font("Times", "B", 21, WHITE)
_TEAM = Font("Helvetica", "B", 6.5, MOON)
_CREDIT = Font("Helvetica", "", 4.5, GREY)


def add_cards(sheets: Sheets, roles: Sequence[Role]) -> None:
    each = CARDS.across * CARDS.down
    for start in range(0, len(roles), each):
        sheets.add_page()
        for role, (x, y) in zip(roles[start:], sheets.corners(CARDS), strict=False):
            _face(sheets, role, x, y)
        sheets.cut_marks(CARDS)
        sheets.note(
            "Print on both sides of heavy card, at actual size, and cut from this side. "
            f"A card measures {CARDS.width} by {CARDS.height} mm."
        )
        _backs(sheets)


def card_text(role: Role) -> list[str]:
    """What the role does: a paragraph for each game that it is in."""
    texts = _texts().get(role, {})
    games = (game for game in Variant if role in box(game))
    return [f"**{GAME_TITLES[game]}.** {texts.get(game, '')}" for game in games]


@cache
def _texts() -> dict[str, dict[str, str]]:
    return dict(tomllib.loads((FOLDER / "pictures.toml").read_text("utf-8"))["roles"])


def _face(sheets: Sheets, role: Role, x: float, y: float) -> None:
    team, colour = TEAMS[team_of(role)]
    left, width, middle = x + _RIM, CARDS.width - 2 * _RIM, x + CARDS.width / 2
    sheets.panel(left, y + _RIM, width, 57.5, colour, corner=2.5)
    for across, down, size in ((5, 6, 2.6), (11, 3.5, 1.4), (3.5, 36, 1.6), (8, 41, 1.2)):
        _star(sheets, left + across, y + _RIM + down, size, MOON)
        _star(sheets, left + width - across, y + _RIM + down, size, MOON)
    sheets.disc(middle, y + 26.5, 41, MOON)
    sheets.picture(role, middle, y + 26.5, 29, INK)
    sheets.words(role_title(role), left, y + 47.8, width, _NAME)
    sheets.words(_texts().get(role, {}).get("team", team), left, y + 56.8, width, _TEAM)

    _paragraphs(sheets, card_text(role), left, y + 62, width, height=20.5)
    sheets.words(CREDIT, left, y + 83.2, width, _CREDIT)


def _paragraphs(
    sheets: Sheets, texts: Sequence[str], x: float, y: float, width: float, height: float
) -> None:
    """Sets paragraphs in the middle of the space, in smaller type if they need it."""
    gap = 1.2
    for points in (9.5, 9, 8, 7, 6):
        font = Font("Times", "", points)
        needed = sum(sheets.height_of(text, width, font) + gap for text in texts) - gap
        if needed <= height:
            break
    y += (height - needed) / 2
    for text in texts:
        y = sheets.words(text, x, y, width, font) + gap


def _backs(sheets: Sheets) -> None:
    """Draws a full sheet of backs, without frames, so that a printer's drift marks no card."""
    sheets.add_page()
    corners = sheets.corners(CARDS)
    left, top = corners[0][0] - _BLEED, corners[0][1] - _BLEED
    sheets.panel(left, top, sheets.w - 2 * left, sheets.h - 2 * top, NIGHT)
    for x, y in corners:
        _back(sheets, x + CARDS.width / 2, y + CARDS.height / 2)
    sheets.note(f"Stick a {STICKER} mm tag on the ring in each moon, the same way on every card.")


def _back(sheets: Sheets, x: float, y: float) -> None:
    """Draws a back that looks the same either way up, so that a turned card cannot be spotted."""
    sheets.disc(x, y, STICKER + 10, "#2b3563")
    sheets.disc(x, y, STICKER + 3, MOON)
    sheets.set_draw_color(GREY)
    sheets.set_line_width(0.15)
    sheets.ellipse(x - STICKER / 2, y - STICKER / 2, STICKER, STICKER, "D")
    for angle in (0, 180):
        with sheets.rotation(angle, x, y):
            sheets.picture("card-back", x, y - 28.5, 19, MOON)
            for across, up, size in (
                (-21, 33, 3.6),
                (-15, 21, 1.8),
                (-23, 12, 2.4),
                (17, 36, 2),
                (22, 24, 3),
                (23, 5, 1.6),
            ):
                _star(sheets, x + across, y - up, size, MOON)


def _star(sheets: Sheets, x: float, y: float, size: float, colour: str) -> None:
    tip, dip = size / 2, size / 8
    half = [(0, -tip), (dip, -dip), (tip, 0), (dip, dip)]
    sheets.set_fill_color(colour)
    sheets.polygon([(x + way * dx, y + way * dy) for way in (1, -1) for dx, dy in half], style="F")
