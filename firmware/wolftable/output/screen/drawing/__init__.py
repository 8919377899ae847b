"""Turns a frame into the screen's pixels."""

from PIL import Image, ImageDraw

from wolftable.output.screen.drawing.faces import NARROW, PLAIN
from wolftable.output.screen.drawing.layouts import layout
from wolftable.output.screen.drawing.pieces import Box, Piece, bar, write
from wolftable.output.screen.frames import Blank, Border, Frame, JoinCode

__all__ = ["HEIGHT", "WIDTH", "arrange", "draw"]

WIDTH, HEIGHT = 128, 64
_MARGIN_X, _MARGIN_Y = 2, 1
_PAGE = Box(_MARGIN_X, _MARGIN_Y, WIDTH - 2 * _MARGIN_X, HEIGHT - 2 * _MARGIN_Y)


def draw(frame: Frame, shift: tuple[int, int] = (0, 0)) -> Image.Image:
    """The shift is held to the margin: two pixels sideways, and one up or down."""
    screen = Image.new("1", (WIDTH, HEIGHT))
    right = max(-_MARGIN_X, min(shift[0], _MARGIN_X))
    down = max(-_MARGIN_Y, min(shift[1], _MARGIN_Y))
    if isinstance(frame, Border):
        ImageDraw.Draw(screen).rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=255)
        right = down = 0
    for piece in arrange(frame):
        screen.paste(piece.image, (piece.x + right, piece.y + down))
    return screen.transpose(Image.Transpose.ROTATE_180) if frame.turned else screen


def arrange(frame: Frame) -> list[Piece]:
    """Everything on the screen, and where it goes."""
    page = _PAGE.middle(WIDTH - 6, HEIGHT - 4) if isinstance(frame, Border) else _PAGE
    if not frame.caption or isinstance(frame, JoinCode):
        pieces = [*layout(frame, page)]
    elif isinstance(frame, Blank):
        pieces = [write(frame.caption, page, NARROW)]
    else:
        above, rest = page.cut_top(29, gap=1)
        rule, below = rest.cut_top(1, gap=1)
        pieces = [*layout(frame, above), bar(rule), write(frame.caption, below, PLAIN)]
    return [piece for piece in pieces if piece.image.width]
