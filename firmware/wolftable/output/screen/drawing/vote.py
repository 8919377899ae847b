"""The screen during a vote: the light going round, and who voted for whom."""

from collections.abc import Sequence

from wolftable.output.screen.drawing.faces import HUGE, LARGE, NARROW, SMALL
from wolftable.output.screen.drawing.parts import LINE, label
from wolftable.output.screen.drawing.pieces import Align, Box, Pieces, bar, chip, place, write
from wolftable.output.screen.drawing.text import fit
from wolftable.output.screen.frames import RollCall, Score, Tally


def ballot(frame: RollCall, box: Box) -> Pieces:
    if box.low:
        name, rest = box.cut_top(17, gap=1)
        corner, answers = rest.cut_right(28, gap=2)
        yield write(f"{frame.voted}/{frame.voters}", corner, align=Align.RIGHT)
    else:
        top, rest = box.cut_top(LINE, gap=2) if frame.text else box.cut_top(0)
        bottom, rest = rest.cut_bottom(7, gap=2)
        answers, name = rest.cut_bottom(11, gap=2)
        corner, track = bottom.cut_right(28, gap=2)
        yield write(frame.text, top)
        yield write(f"{frame.voted}/{frame.voters}", corner, align=Align.RIGHT)
        yield bar(track.middle(track.width, 3), frame.voted / max(1, frame.voters))
    yield write(frame.title, name, HUGE)
    yield from _pointing(frame.pointing, answers)


def tally(frame: Tally, box: Box) -> Pieces:
    """An arrow to each seat from the numbers of those who voted for it."""
    if not box.low:
        top, box = box.cut_top(LINE, gap=3)
        hint = write(frame.text, top.cut_right(84)[0] if frame.title else top, align=Align.RIGHT)
        yield write(frame.title, top.cut_right(hint.image.width, gap=4)[1], align=Align.LEFT)
        yield hint
    if not frame.scores:
        yield write("No votes", box, LARGE)
        return
    most = (box.height + 1) // (LINE + 1)
    lines = _lines(frame.scores, most)[:most]
    rows = box.middle(box.width, min(box.height, 25 * len(lines))).rows(len(lines))
    if len(frame.scores) <= most:
        yield from _chart(frame.scores, rows)
        return
    for line, row in zip(lines, rows, strict=True):
        cells = [row] if len(line[0].voters) > 1 else row.columns(2, gap=6)
        for score, cell in zip(line, cells, strict=False):
            yield from _chart([score], [cell])


def _chart(scores: Sequence[Score], rows: Sequence[Box]) -> Pieces:
    """The arrows all stand just after the longest name."""
    width, height = rows[0].width, rows[0].height
    face, gap = (NARROW, 4) if height >= 14 else (SMALL, 3)
    arrow = fit("\N{LEFTWARDS ARROW}", width, height, face)
    between = arrow.image.width + 2 * gap
    voters = [fit(" ".join(map(str, score.voters)), width // 2, height, face) for score in scores]
    longest = max(block.image.width for block in voters)
    names = [
        label(score.label, row.cut_right(longest, between)[1], face)
        for score, row in zip(scores, rows, strict=True)
    ]
    widest = max(name.image.width for name in names)
    for name, block, row in zip(names, voters, rows, strict=True):
        # Numbers have no tails, so they would sit lower than the name beside them.
        level, _ = row.cut_top(max(height - 2, block.image.height, arrow.image.height))
        middle, right = level.cut_left(widest)[1].cut_left(between)
        yield from (name, place(arrow, middle), place(block, right, Align.LEFT))


def _lines(scores: Sequence[Score], most: int) -> list[list[Score]]:
    """A line each if there is room. Otherwise single votes pair up."""
    lines: list[list[Score]] = []
    for score in scores:
        half_free = lines and len(lines[-1]) == 1 and len(lines[-1][0].voters) <= 1
        if len(scores) > most and half_free:
            lines[-1].append(score)
        else:
            lines.append([score])
    return lines


def _pointing(pods: Sequence[int], box: Box) -> Pieces:
    widths = [6 * len(str(pod)) + 3 for pod in pods]
    span = sum(widths) + len(pods) - 1
    if span > box.width:
        yield write(" ".join(map(str, pods)), box)
        return
    box = box.middle(span, box.height)
    for pod, width in zip(pods, widths, strict=True):
        tile, box = box.cut_left(width, gap=1)
        yield chip(str(pod), tile, SMALL)
