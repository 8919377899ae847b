# /// script
# requires-python = ">=3.11"
# dependencies = ["pillow>=9.4", "resvg-py>=0.5,<0.6"]
# ///
"""Makes the screen's bitmaps from the SVGs in show/pictures.

    uv run tools/render_pictures.py [ICONS_JSON]

ICONS_JSON is icons.json from the npm package @iconify-json/game-icons. With it, the SVGs that
pictures.toml names are written first.
"""

import argparse
import io
import json
import tomllib
from pathlib import Path

import resvg_py
from PIL import Image

PICTURES = Path(__file__).parents[1] / "firmware/wolftable/output/pictures"
SIZE = 128


def write_svgs(icons_json: Path) -> None:
    published = json.loads(icons_json.read_bytes())["icons"]
    listed = tomllib.loads((PICTURES / "pictures.toml").read_text("utf-8"))
    roles = {name: role["icon"] for name, role in listed["roles"].items() if "icon" in role}
    for name, source in (roles | listed["icons"]).items():
        icon = source.partition("/")[2]
        if icon not in published:
            raise SystemExit(f"{icons_json} has no icon {icon!r}. Check {name} in pictures.toml.")
        body = published[icon]["body"].replace(' fill="currentColor"', "")
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512">{body}</svg>\n'
        (PICTURES / f"svg/{name}.svg").write_text(svg, "utf-8")


def render(svg: Path) -> None:
    """Keeps the greys, so that the screen can scale a picture to any size before it is one bit."""
    png = resvg_py.svg_to_bytes(svg_string=svg.read_text("utf-8"), width=SIZE, height=SIZE)
    ink = Image.open(io.BytesIO(bytes(png))).getchannel("A")
    ink.save(PICTURES / f"png/{svg.stem}.png", optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("icons_json", nargs="?", type=Path)
    if icons_json := parser.parse_args().icons_json:
        write_svgs(icons_json)
    for svg in sorted(PICTURES.glob("svg/*.svg")):
        render(svg)


if __name__ == "__main__":
    main()
