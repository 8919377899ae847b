"""Whatever the manual points at is there: pages, headings, files and packages."""

import re
import tomllib

import pytest

from support.manual import DOCS, PAGES, ROOT

SOURCES = ("engine", "firmware", "wiring", "seeds", "tests", "benchmarks", "tools", "docs")
LINK = re.compile(r"\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)")
CODE = re.compile(r"```.*?```|`[^`]+`", re.DOTALL)
FILE = r"(?<![\w/.~$*@-])(?:[\w*-]+\.(?:py|js)|(?:[\w-]+/)+[\w*-]+\.(?:py|js|toml|json|sql))\b"
FOLDER = r"(?<=^`)(?:[\w-]+/)+(?=`$)"
PATH = re.compile(f"{FILE}|{FOLDER}")
NOT_SOURCE = ("emulated/", "backup/", "DIR/")
"""Folders that the commands make, or are given."""

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall("^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for path, anchor in LINK.findall(page.read_text("utf-8")):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{path}#{anchor}"


def missing_paths(page, tree):
    """A page may leave off the start of a path, as in `scenes/day.py`."""
    for code in CODE.findall(page.read_text("utf-8")):
        for path in PATH.findall(code):
            is_there = any(file.match(path) for file in tree if path.split("/")[0] in file.parts)
            if not (is_there or path.startswith(NOT_SOURCE) or f"# {path}\n" in code):
                yield path


@pytest.fixture(scope="module")
def tree():
    files = (file for name in SOURCES for file in (ROOT / name, *(ROOT / name).rglob("*")))
    return [file.relative_to(ROOT) for file in files if "__pycache__" not in file.parts]


@each_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert [*broken_links(page)] == []


@each_page
def test_every_source_path_exists(page, tree):
    assert not [*missing_paths(page, tree)]


def test_a_stale_page_is_caught(tmp_path, tree):
    page = tmp_path / "page.md"
    page.write_text(
        "# Here\n[a](#here) [b](#gone) [c](gone.md)\n"
        "`scenes/day.py` `show/frames.py` `uv run tools/gone.py` `gone/`"
    )
    assert [*broken_links(page)] == ["#gone", "gone.md#"]
    assert [*missing_paths(page, tree)] == ["show/frames.py", "tools/gone.py", "gone/"]


def test_the_readme_leads_to_every_page():
    linked = {ROOT / path for path, _ in LINK.findall((ROOT / "README.md").read_text("utf-8"))}
    assert set(DOCS.glob("*.md")) <= linked


def test_the_map_has_the_layers_of_the_import_contract():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    _main, *layers = project["tool"]["importlinter"]["contracts"][0]["layers"]
    rows = re.findall(r"\| (\d+) \| `(\w+)/`", (DOCS / "architecture.md").read_text("utf-8"))
    assert rows == [
        (str(len(layers) - depth), name)
        for depth, layer in enumerate(layers)
        for name in layer.split(" | ")
    ]
