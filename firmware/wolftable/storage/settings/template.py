"""The commented file that a table writes at its first start."""

import json

from wolftable.storage.lenient_toml import Key
from wolftable.storage.settings import keys
from wolftable.storage.settings.values import Settings


def commented_file() -> str:
    """Every row of the table of settings, with its default. Names and pins are examples."""
    values = keys.to_values(Settings())
    return f"""\
# The table's settings, read when it starts. Its menu changes this file too, and keeps
# your comments. A line that starts with # does nothing.
format = {keys.FORMAT}
{_rows(keys.TOP, values)}
[options]{_rows(keys.OPTIONS, values)}
[names]
# Who sits at each pod, in up to {keys.LONGEST_NAME} characters.
# 1 = "Ann"
# 2 = "Bo"

# After changing anything below, run "wolftable wiring" for a guide that matches, and
# "wolftable install" again on a Pi.
[wiring]{_rows(keys.WIRING, values)}
[wiring.pins]
# To move a wire, give its signal another GPIO (BCM) number.
# table_button = 26
"""


def _rows(section: Key, values: keys.Values) -> str:
    from wolftable_engine.decks import options_of  # Reading should not wait for the rules.

    games: dict[str, str] = {
        one: f"{name}: " for game, name in keys.GAME_TITLES.items() for one in options_of(game)
    }
    text = ""
    for name, row in keys.SETTINGS[section].items():
        key = (*section, name)
        line = "# pods = 13" if key == keys.PODS else f"{name} = {json.dumps(values[key])}"
        text += f"\n# {games.get(name, '')}{row.about}.\n{line}  # {row.accepts}\n"
    return text
