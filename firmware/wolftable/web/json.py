"""The type of what pages are sent."""

from typing import Any

Json = dict[str, Any]
