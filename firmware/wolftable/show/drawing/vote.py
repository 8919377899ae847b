"""The screen during a vote: the light going round, and who voted for whom."""

from collections.abc import Sequence

from wolftable.show.drawing.faces import HUGE, LARGE, NARROW, SMALL
from wolftable.show.drawing.parts import LINE, label
from wolftable.show.drawing.pieces import Align, Box, Pieces, bar, chip, write
from wolftable.show.frames import Ballot, Score, Tally


def ballot(frame: Ballot, box: Box) -> Pieces:
    if box.low:
        top, middle = box.cut_top(17, gap=1)
        yield write(frame.title, top, LARGE)
        corner, middle = middle.cut_right(28, gap=2)
        yield write(f"{frame.voted}/{frame.voters}", corner, align=Align.RIGHT)
    else:
        top, rest = box.cut_top(LINE, gap=1) if frame.text else box.cut_top(0)
        bottom, rest = rest.cut_bottom(LINE, gap=1)
        middle, rest = rest.cut_bottom(11, gap=1)
        count, track = bottom.cut_right(70, gap=2)
        yield write(frame.text, top)
        yield write(frame.title, rest, HUGE)
        yield write(f"{frame.voted} of {frame.voters} voted", count, align=Align.RIGHT)
        yield bar(track.cut_top(7)[0], end=min(1, frame.voted / max(1, frame.voters)))
    width = min(_span(frame.pointing, middle.height), middle.width)
    yield from _voters(frame.pointing, middle.middle(width, middle.height))


def tally(frame: Tally, box: Box) -> Pieces:
    """A bar chart whose bars are made of the voters' numbers."""
    if not box.low:
        top, box = box.cut_top(LINE, gap=3)
        hint = write(
            frame.text, top.cut_right(84 if frame.title else top.width)[0], align=Align.RIGHT
        )
        yield hint
        yield write(frame.title, top.cut_left(hint.x - top.x - 4)[0], align=Align.LEFT)
    if not frame.scores:
        yield write("No votes", box, LARGE)
        return
    most = (box.height + 1) // (LINE + 1)
    lines = _lines(frame.scores, most)[:most]
    rows = box.middle(box.width, min(box.height, 17 * len(lines))).rows(len(lines))
    height = min(rows[0].height, 14 if len(frame.scores[0].voters) <= 5 else LINE + 2)
    for line, row in zip(lines, rows, strict=True):
        cells = row.columns(1 if len(line[0].voters) > 2 or len(frame.scores) <= most else 2, gap=6)
        longest = max(
            _span(score.voters, height) for score in (line if cells[1:] else frame.scores)
        )
        for score, cell in zip(line, cells, strict=False):
            right, left = cell.cut_right(min(longest, cell.width * 3 // 4), gap=3)
            yield label(score.label, left, NARROW)
            yield from _voters(score.voters, right.middle(right.width, height))


def _lines(scores: Sequence[Score], most: int) -> list[list[Score]]:
    """A line each if there is room. Otherwise scores of one or two votes pair up."""
    lines: list[list[Score]] = []
    for score in scores:
        alone = lines and len(lines[-1]) == 1 and len(lines[-1][0].voters) <= 2
        if len(scores) > most and alone and len(score.voters) <= 2:
            lines[-1].append(score)
        else:
            lines.append([score])
    return lines


def _voters(pods: Sequence[int], box: Box) -> Pieces:
    if _span(pods, box.height) > box.width:
        yield write(" ".join(map(str, pods)), box)
        return
    for pod in pods:
        tile, box = box.cut_left(_tile_width(pod, box.height), gap=1)
        yield chip(str(pod), tile, NARROW if box.height >= 14 else SMALL)


def _span(pods: Sequence[int], height: int) -> int:
    return max(0, sum(_tile_width(pod, height) + 1 for pod in pods) - 1)


def _tile_width(pod: int, height: int) -> int:
    return (6 if height >= 14 else 5) * len(str(pod)) + (5 if height >= 14 else 3)
