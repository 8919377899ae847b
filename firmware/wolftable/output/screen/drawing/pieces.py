"""What a layout is made of: boxes to divide the screen, and pieces of picture to put in them."""

from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from wolftable.output.pictures import picture_file
from wolftable.output.screen.drawing.faces import SMALL, Face
from wolftable.output.screen.drawing.text import Block, fit


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def low(self) -> bool:
        """Too low for a heading and a picture under it, as when a caption takes half the screen."""
        return self.height < 36

    def cut_top(self, height: int, gap: int = 0) -> tuple["Box", "Box"]:
        """Like every cut, gives the strip and then what is left beyond the gap."""
        x, y, width, whole = self
        return Box(x, y, width, height), Box(x, y + height + gap, width, whole - height - gap)

    def cut_bottom(self, height: int, gap: int = 0) -> tuple["Box", "Box"]:
        rest, strip = self.cut_top(self.height - height - gap, gap)
        return strip, rest

    def cut_left(self, width: int, gap: int = 0) -> tuple["Box", "Box"]:
        x, y, whole, height = self
        return Box(x, y, width, height), Box(x + width + gap, y, whole - width - gap, height)

    def cut_right(self, width: int, gap: int = 0) -> tuple["Box", "Box"]:
        rest, strip = self.cut_left(self.width - width - gap, gap)
        return strip, rest

    def rows(self, count: int, gap: int = 1) -> list["Box"]:
        step = (self.height + gap) // count
        return [Box(self.x, self.y + n * step, self.width, step - gap) for n in range(count)]

    def columns(self, count: int, gap: int) -> list["Box"]:
        step = (self.width + gap) // count
        return [Box(self.x + n * step, self.y, step - gap, self.height) for n in range(count)]

    def middle(self, width: int, height: int) -> "Box":
        x, y = self.x + (self.width - width) // 2, self.y + (self.height - height + 1) // 2
        return Box(x, y, width, height)


class Align(Enum):
    """How many halves of the spare width lie to the left."""

    LEFT = 0
    CENTER = 1
    RIGHT = 2


class Piece(NamedTuple):
    image: Image.Image
    x: int
    y: int
    lines: tuple[str, ...] = ()
    """The text in it."""


Pieces = Iterator[Piece]


def place(block: Block, box: Box, align: Align = Align.CENTER) -> Piece:
    x = box.x + (box.width - block.image.width) * align.value // 2
    return Piece(block.image, x, box.middle(*block.image.size).y, block.lines)


def write(text: str, box: Box, largest: Face = SMALL, align: Align = Align.CENTER) -> Piece:
    return place(fit(text, box.width, box.height, largest, align is Align.CENTER), box, align)


def picture(name: str, box: Box) -> Piece:
    size = min(box.width, box.height)
    x, y, _, _ = box.middle(size, size)
    return Piece(_bitmap(name, size), x, y)


def chip(text: str, box: Box, largest: Face, filled: bool = True) -> Piece:
    """Text on a rounded tile: dark on light, or light in an outline."""
    block = _chip(text, box.width, box.height, largest, filled)
    return Piece(block.image, box.x, box.y, block.lines)


def bar(box: Box, full: float = 0) -> Piece:
    """A dotted rule, solid for that fraction of its length."""
    image = _dotted(box.width, box.height).copy()
    image.paste(255, (0, 0, round(max(0, full) * box.width), box.height))
    return Piece(image, box.x, box.y)


def pips(box: Box, position: int, count: int) -> Piece:
    """A dot for each item, and a dash for the one that the pointer is at."""
    step = max(1, min(8, box.width // max(1, count)))
    image = Image.new("1", (min(box.width, step * count), box.height))
    for stop in range(count):
        inset = 0 if stop == position else (step - 1) // 2
        image.paste(255, (stop * step + inset, 0, (stop + 1) * step - inset, box.height))
    return Piece(image, box.middle(*image.size).x, box.y)


@lru_cache(maxsize=256)
def _bitmap(name: str, size: int) -> Image.Image:
    with Image.open(picture_file(name, "png")) as greys:
        scaled = greys.resize((size, size), Image.Resampling.LANCZOS)
    return scaled.convert("1", dither=Image.Dither.NONE)


@lru_cache(maxsize=256)
def _chip(text: str, width: int, height: int, largest: Face, filled: bool) -> Block:
    image = Image.new("1", (width, height))
    corners = (0, 0, width - 1, height - 1)
    radius = 2 if min(width, height) > 14 else 1
    ImageDraw.Draw(image).rounded_rectangle(corners, radius, 255 if filled else 0, outline=255)
    rim = 1 if filled or height < 15 else 2
    words = write(text, Box(rim, rim, width - 2 * rim, height - 2 * rim), largest)
    ink = words.image.crop(words.image.getbbox())
    image.paste(0 if filled else 255, ((width - ink.width) // 2, (height - ink.height) // 2), ink)
    return Block(image, words.lines)


@lru_cache(maxsize=16)
def _dotted(width: int, height: int) -> Image.Image:
    image = Image.new("1", (width, height))
    ImageDraw.Draw(image).point([(x, height // 2) for x in range(0, width, 3)], fill=255)
    return image
