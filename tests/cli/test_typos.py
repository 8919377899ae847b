import pytest
from click.testing import CliRunner

from wolftable.cli import main


@pytest.mark.parametrize(
    ("typed", "ending"),
    [
        ("simulat", 'Did you mean "simulate"?'),
        ("dance", "wiring or install."),
        ("rehearse --sead", "Did you mean '--seed'?"),
        ("rehearse --emulated", "--emulated'."),
    ],
)
def test_a_mistyped_word_gets_a_suggestion_only_if_one_is_like_it(typed, ending):
    result = CliRunner().invoke(main, typed.split())
    assert result.exit_code == 2
    assert result.stderr.strip().endswith(ending)
