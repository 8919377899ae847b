"""The rules of One Night Ultimate Werewolf and of classic Werewolf, with no clock and no disk."""

from wolftable_engine.errors import RuleError
from wolftable_engine.game import Game
from wolftable_engine.moves import Move
from wolftable_engine.records import read_record, replay, write_record
from wolftable_engine.story import tell

__all__ = ["Game", "Move", "RuleError", "read_record", "replay", "tell", "write_record"]
