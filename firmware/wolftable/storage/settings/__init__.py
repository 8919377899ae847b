"""The settings: their values, and the file that keeps them."""

from wolftable.storage.settings.file import SettingsFile, load_settings
from wolftable.storage.settings.values import InputMode, Pace, Settings

__all__ = ["InputMode", "Pace", "Settings", "SettingsFile", "load_settings"]
