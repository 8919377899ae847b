"""Draws screen frames onto one labelled sheet: python tools/draw_sheet.py [FILE]"""

import sys
from collections.abc import Sequence
from math import ceil
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from wolftable.output.screen.drawing import HEIGHT, WIDTH, draw
from wolftable.output.screen.frames import Frame

ROOT = Path(__file__).parents[1]
ACROSS, SCALE, MARGIN, LABEL = 7, 2, 8, 16


def draw_sheet(frames: Sequence[Frame], path: Path) -> None:
    width, height = WIDTH * SCALE + MARGIN, HEIGHT * SCALE + LABEL + MARGIN
    rows = ceil(len(frames) / ACROSS)
    sheet = Image.new("L", (ACROSS * width + MARGIN, rows * height + MARGIN), 64)
    pen = ImageDraw.Draw(sheet)
    pen.fontmode = "1"
    for number, frame in enumerate(frames):
        row, column = divmod(number, ACROSS)
        x, y = MARGIN + column * width, MARGIN + row * height
        pen.text((x, y + 1), frame.id, 200, ImageFont.load_default())
        screen = draw(frame).resize((WIDTH * SCALE, HEIGHT * SCALE), Image.Resampling.NEAREST)
        sheet.paste(screen, (x, y + LABEL))
    sheet.save(path, optimize=True)


def main() -> None:
    sys.path.append(str(ROOT / "tests"))
    from support.sample_frames import HARD
    from support.tour import frames

    draw_sheet([*frames(), *HARD], Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs/screens.png")


if __name__ == "__main__":
    main()
