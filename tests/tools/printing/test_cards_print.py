import re
import shutil
import subprocess
import zlib
from collections import Counter

import pytest
from click.testing import CliRunner
from PIL import Image, ImageChops, ImageOps

from wolftable.cli import main
from wolftable.core.deck_names import whole_box
from wolftable.output.titles import role_title
from wolftable.tools.printing.cards import CARDS, card_text
from wolftable_engine.roles import Role

poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="poppler-utils is not installed")


def print_cards(out, *options):
    return CliRunner().invoke(main, ["cards", "print", "--out", str(out), *options])


def phrases(pdf):
    """How often each run of text is set."""
    streams = re.findall(rb"stream\n(.*?)\nendstream", pdf.read_bytes(), re.DOTALL)
    pages = b"".join(map(zlib.decompress, streams)).decode("windows-1252")
    return Counter(re.findall(r"\((.*?)\) Tj", pages))


def page_sizes(pdf):
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf.read_bytes())
    return {tuple(round(float(points) * 25.4 / 72) for points in box) for box in boxes}


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    pdf = tmp_path_factory.mktemp("printed") / "cards.pdf"
    assert print_cards(pdf).exit_code == 0
    return pdf


def test_the_whole_box_is_printed_on_a4_with_tokens_labels_and_a_guide(box):
    printed = phrases(box)
    assert page_sizes(box) == {(297, 210)}
    for role, count in Counter(whole_box()).items():
        in_the_guide = len(card_text(role))
        assert printed[role_title(role)] == 2 * count + in_the_guide  # A card and a token each.
    assert (printed["SEAT"], printed["CENTRE"], printed["How to play"]) == (16, 3, 1)
    assert printed["Icons by Lorc and Delapouite, game-icons.net, CC BY 3.0"] == len(whole_box())


def test_a_deck_is_printed_alone_and_on_letter_paper(tmp_path):
    pdf = tmp_path / "three.pdf"
    result = print_cards(pdf, "--deck", "one-night-3", "--paper", "Letter")
    assert "Wrote 6 cards" in result.output
    assert page_sizes(pdf) == {(279, 216)}
    assert (phrases(pdf)["WEREWOLF TEAM"], phrases(pdf)["VILLAGE TEAM"]) == (2, 4)
    on_cards_tokens_and_guide = {"Werewolf": 2 + 2 + 2, "Robber": 1 + 1 + 1, "Tanner": 0 + 0 + 1}
    assert on_cards_tokens_and_guide.items() <= phrases(pdf).items()


@pytest.mark.parametrize("role", Role)
def test_a_card_says_what_its_role_does_in_each_of_its_games(role):
    assert card_text(role)
    for paragraph in card_text(role):
        assert re.fullmatch(r"\*\*(One Night|Classic)\.\*\* \w.+\.", paragraph)


@poppler
def test_backs_are_alike_and_line_up_however_the_sheet_is_turned(box, tmp_path):
    dots = 4  # To the millimetre.
    command = ["pdftoppm", "-gray", "-r", str(dots * 25.4), "-f", "8", "-l", "8", "-singlefile"]
    subprocess.run([*command, box, tmp_path / "backs"], check=True)
    with Image.open(tmp_path / "backs.pgm") as page:
        left, top = (297 * dots - 252 * dots) // 2, (210 * dots - 176 * dots) // 2
        sheet = page.crop((left, top, left + 252 * dots, top + 176 * dots))
    width, height = int(CARDS.width * dots), int(CARDS.height * dots)
    backs = [
        sheet.crop((x, y, x + width, y + height))
        for x in range(0, sheet.width, width)
        for y in (0, height)
    ]
    assert backs[0].getpixel((width // 2, height // 2)) > 200 > backs[0].getpixel((0, 0))
    for back in (*backs[1:], ImageOps.flip(ImageOps.mirror(backs[0]))):
        assert ImageChops.difference(backs[0], back).getextrema()[1] < 128


@pytest.mark.parametrize(
    ("name", "cause"), [("missing/cards.pdf", "there is no folder"), (".", "it is a folder")]
)
def test_a_file_that_cannot_be_written_is_refused_with_the_reason(tmp_path, name, cause):
    result = print_cards(tmp_path / name, "--deck", "one-night-3")
    assert result.exit_code == 2
    assert cause in result.stderr


def test_an_unknown_deck_leaves_the_file_as_it_was(tmp_path):
    pdf = tmp_path / "cards.pdf"
    pdf.write_bytes(b"earlier")
    result = print_cards(pdf, "--deck", "one-nite-5")
    assert (result.exit_code, pdf.read_bytes()) == (2, b"earlier")
    assert "one-night-5" in result.stderr
