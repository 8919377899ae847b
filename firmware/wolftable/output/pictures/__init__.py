"""A picture for each role and icon: svg/NAME.svg for print, and png/NAME.png for the screen."""

from pathlib import Path

FOLDER = Path(__file__).parent
CREDIT = "Icons by Lorc and Delapouite, game-icons.net, CC BY 3.0"


def picture_file(name: str, kind: str) -> Path:
    """The "svg" or "png" of that name. A role with no picture yet gets the question mark."""
    file = FOLDER / kind / f"{name}.{kind}"
    return file if file.exists() else file.with_stem("question")
