"""The manual's pages, and the examples on them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def follow_recipes(root):
    """Pastes each block of the recipes where its first line says."""
    for block in blocks("recipes.md", "(?:python|toml)"):
        name, mark, new = re.match(r"# ([\w/.]+)(?:, above `(.+?)`)?\n(.*)", block, re.S).groups()
        file = root / name
        if mark:
            text = file.read_text("utf-8")
            found = re.search(rf"^ *{re.escape(mark)}", text, re.MULTILINE)
            assert found, f"No line of {name} begins with {mark}"
            new = text[: found.start()] + new + text[found.start() :]
        file.write_text(new, "utf-8")
