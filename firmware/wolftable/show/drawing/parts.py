"""Arrangements that several layouts share. Each makes the best of whatever box it is given."""

import re
from collections import Counter
from collections.abc import Sequence
from math import ceil

from wolftable.show.drawing.faces import (
    BOLD,
    FACES,
    GIANT,
    LARGE,
    NARROW,
    NO_BREAK,
    PLAIN,
    SMALL,
    TINY,
    Face,
)
from wolftable.show.drawing.pieces import Align, Box, Piece, Pieces, bar, picture, place, write
from wolftable.show.drawing.text import ELLIPSIS, Block, fit, fit_whole
from wolftable.show.frames import Shown
from wolftable.show.roles import role_title
from wolftable_engine.cards import Role

LINE = 9
"""The height of one line of small text."""
PICTURE = 40
_SMALLEST_PICTURE = 14


def heading(title: str, box: Box) -> tuple[list[Piece], Box]:
    """A title with a rule under it, and the box that is left."""
    if not title:
        return [], box
    if box.low:
        top, rest = box.cut_top(LINE, gap=1)
        return [write(title, top)], rest
    top, rest = box.cut_top(13)
    rule, rest = rest.cut_top(1, gap=2)
    return [write(title, top, BOLD), bar(rule)], rest


def footing(text: str, box: Box) -> tuple[list[Piece], Box]:
    """A line or two along the bottom, and the box that is left. A low box has no room for it."""
    if not text or box.low:
        return [], box
    block = fit_whole(text, box.width, LINE, SMALL, TINY) or fit(text, box.width, 15, SMALL)
    strip, rest = box.cut_bottom(block.image.height, gap=2)
    return [place(block, strip)], rest


def title_over_text(title: str, text: str, box: Box, smallest: Face) -> list[Piece] | None:
    """Both whole, with the title as large as the text allows."""
    if not (title and text):
        largest = GIANT if title else NARROW
        block = fit_whole(title or text, box.width, box.height, largest, smallest)
        return [place(block, box)] if block else None
    gap = 2 if box.low else 4
    for face in FACES[: FACES.index(NARROW if smallest is SMALL else smallest) + 1]:
        if above := fit_whole(title, box.width, box.height, face, face):
            room = box.height - above.image.height - gap
            if below := fit_whole(
                text, box.width, room, PLAIN if face in FACES[:3] else SMALL, smallest
            ):
                return stacked([above, below], box, gap)
    return None


def stacked(blocks: Sequence[Block], box: Box, gap: int) -> list[Piece]:
    """One under another, in the middle of the box."""
    rest = box.middle(box.width, sum(block.image.height + gap for block in blocks) - gap)
    pieces = []
    for block in blocks:
        strip, rest = rest.cut_top(block.image.height, gap)
        pieces.append(place(block, strip))
    return pieces


def name_list(names: Sequence[str], box: Box, beside: str) -> Pieces:
    """Names beside a picture. The picture goes before any name is cut, and names are cut alike."""
    left, right = box.cut_left(min(box.height, PICTURE), gap=3)
    block = fit_whole(listed(names), right.width, right.height, LARGE, SMALL)
    if block and box.height >= _SMALLEST_PICTURE:
        yield picture(beside, left)
        yield place(block, right)
        return
    for letters in (24, 16, 12, 10, 8, 7, 6, 5, 4, 3):
        text = listed([_shortened(name, letters) for name in names])
        if fit_whole(text, box.width, box.height, LARGE, TINY):
            break
    yield write(text, box, LARGE)


def listed(names: Sequence[str]) -> str:
    """Joined by commas, so that a line breaks between names rather than inside one."""
    return ", ".join(name.replace(" ", NO_BREAK) for name in names) if names[1:] else names[0]


def _shortened(name: str, letters: int) -> str:
    """Of "Seat 12", it is the number that matters."""
    if len(name) <= letters:
        return name
    numbered = re.fullmatch(r"\w+ (\d\d?)", name)
    return numbered[1] if numbered else name[: letters - 1].rstrip() + ELLIPSIS


def label(name: str, box: Box, largest: Face = SMALL, align: Align = Align.LEFT) -> Piece:
    """A seat's name, or just its number where the whole will not fit."""
    if not fit_whole(name, box.width, box.height, largest, TINY):
        numbered = re.fullmatch(r"(\w)\w* (\d\d?)", name)
        name = numbered[1] + numbered[2] if numbered else name
    return write(name, box, largest, align)


def card_rows(cards: Sequence[Shown], box: Box) -> Pieces:
    """Cards one under another. Where they cannot all fit, the last ones are shown."""
    cards = cards[-((box.height + 1) // 8) :]
    for card, row in zip(cards, box.rows(len(cards)), strict=True):
        yield from _card_row(card, row)


def _card_row(card: Shown, box: Box) -> Pieces:
    role = role_title(card.role)
    if box.height >= _SMALLEST_PICTURE:
        left, box = box.cut_left(min(box.height, PICTURE), gap=3)
        yield picture(card.role, left)
    if box.height >= 22:
        name = fit(role, box.width, min(box.height - LINE - 1, 18), LARGE)
        whose = fit(card.label, box.width, min(box.height - name.image.height - 1, 19), PLAIN)
        gap = min(3, box.height - name.image.height - whose.image.height)
        yield from stacked([whose, name], box, gap)
    else:
        name = fit(role, box.width * 2 // 3 + 2, box.height, NARROW)
        right, left = box.cut_right(name.image.width, gap=4)
        yield label(card.label, left)
        yield place(name, right)


def deck_in_words(roles: Sequence[Role], box: Box) -> Piece:
    names = [
        role_title(role) + (f" \N{MULTIPLICATION SIGN}{count}" if count > 1 else "")
        for role, count in Counter(roles).items()
    ]
    return write(listed(names), box, PLAIN)


def deck_in_pictures(roles: Sequence[Role], box: Box) -> Pieces:
    """A picture for each card if they are few, and otherwise for each role, with its count."""
    counts = [(role, 1) for role in roles] if len(roles) <= 10 else list(Counter(roles).items())
    rows = box.rows(1 if len(counts) <= 4 else 2)
    across = ceil(len(counts) / len(rows))
    lines = [counts[start : start + across] for start in range(0, len(counts), across)]
    numbers = {count: fit(str(count), 12, LINE, SMALL) for _, count in counts if count > 1}

    def beside(count: int) -> int:
        return numbers[count].image.width + 2 if count > 1 else 1

    widest = min((box.width + 1 - sum(beside(n) for _, n in line)) // len(line) for line in lines)
    size = min(widest, rows[0].height, PICTURE)
    for line, row in zip(lines, rows, strict=True):
        spare = row.width + 1 - sum(size + beside(count) for _, count in line)
        gap = min(4, spare // len(line))
        rest = row.middle(row.width - spare + gap * (len(line) - 1), size)
        for role, count in line:
            cell, rest = rest.cut_left(size + beside(count) - 1, gap + 1)
            left, right = cell.cut_left(size, gap=1)
            yield picture(role, left)
            if count > 1:
                yield place(numbers[count], right.cut_bottom(7)[0])
