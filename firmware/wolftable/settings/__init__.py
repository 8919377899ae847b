"""The settings: their values, and the file that keeps them."""

from wolftable.settings.file import SettingsFile, load_settings
from wolftable.settings.reading import Mistake
from wolftable.settings.values import Moves, Pace, Settings

__all__ = ["Mistake", "Moves", "Pace", "Settings", "SettingsFile", "load_settings"]
