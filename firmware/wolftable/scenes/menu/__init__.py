"""The menus behind the table button. Any seat button steps through them, and a tap closes them."""

from wolftable.scenes.menu.game import in_game
from wolftable.scenes.menu.lobby import in_lobby

__all__ = ["in_game", "in_lobby"]
