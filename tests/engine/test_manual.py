"""The examples in the manual do what it says."""

import doctest
import json
import re
from pathlib import Path

import wolftable_engine
from support.records import played, verdict
from wolftable_engine.story import tell

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_library_example_runs_and_shows_every_public_name():
    (example,) = blocks("engine.md", "pycon")
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(example, {}, "engine.md", None, 0)
    )
    assert results.attempted
    assert not results.failed
    assert all(name in example for name in wolftable_engine.__all__)


def test_the_example_records_give_the_story_and_the_verdict_that_are_printed_beside_them():
    first, second = blocks("records.md", "toml")
    assert blocks("records.md", "text") == [tell(played(first)) + "\n"]
    assert verdict(first) == json.loads(*blocks("records.md", "json"))
    assert verdict(second)["finished"]
