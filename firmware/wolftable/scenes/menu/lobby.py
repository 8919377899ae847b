"""The menu between games. It remembers what is chosen."""

from wolftable.core.script import race
from wolftable.output.screen.frames import Stop
from wolftable.output.voice.lines import line
from wolftable.scenes.asking import BACK, Question, ask_anyone, table_tap
from wolftable.scenes.checkup import guided_check
from wolftable.scenes.lobby import Dealing
from wolftable.scenes.menu.items import VOLUME, Setting, remember
from wolftable.scenes.naming import GAME_TITLES
from wolftable.scenes.teaching import teach
from wolftable.storage.settings import Moves, Pace
from wolftable.table import Table
from wolftable.table.deck_names import whole_box
from wolftable_engine.deal import Rules
from wolftable_engine.decks import options_of

_MINUTES = {minutes: f"{minutes} min" for minutes in (1, 2, 3, 4, 5, 6, 8, 10, 15)}

_GAME = Setting("game", "Game", GAME_TITLES)
_PACE = Setting("pace", "Pace", {None: "Automatic", **{pace: pace.title() for pace in Pace}})
_MOVES = Setting("moves", "Cards or buttons", {moves: moves.title() for moves in Moves})
_DAY = {
    Rules.ONE_NIGHT: Setting("day_minutes", "Day length", _MINUTES),
    Rules.CLASSIC: Setting("classic_day_minutes", "Day length", {0: "No clock", **_MINUTES}),
}
_OPTIONS = Stop("options", "Rule options")
_TEACH = Stop("teach", "Teach cards")
_CHECK = Stop("check", "Check the table")


async def in_lobby(table: Table, dealing: Dealing) -> None:
    game = table.settings.game
    table.watch(())
    table.light({})
    table.hush()
    table.announce(line("menu.hint"))
    await race(_browse(table, dealing), table_tap(table))
    if table.settings.game is not game:
        dealing.forget_places()


async def _browse(table: Table, dealing: Dealing) -> None:
    position = 0
    while True:
        settings = {
            each.stop: each for each in (_GAME, _PACE, _DAY[table.settings.game], _MOVES, VOLUME)
        }
        stops = [BACK, *settings, _OPTIONS, _TEACH, _CHECK]
        notes = {stop.key: setting.label(table) for stop, setting in settings.items()}
        stop = await ask_anyone(table, Question("menu", "Menu", stops, position, notes))
        position = stops.index(stop)
        if stop in settings:
            await settings[stop].change(table)
        elif stop == _OPTIONS:
            await _switch_options(table)
        elif stop == BACK:
            return
        else:
            try:
                await (teach(table, whole_box(), set()) if stop == _TEACH else guided_check(table))
            finally:
                dealing.gather()
            return


async def _switch_options(table: Table) -> None:
    options = {
        Stop(option, option.replace("_", " ").capitalize()): option
        for option in options_of(table.settings.game)
    }
    stops, position = [BACK, *options], 0
    while True:
        chosen = table.settings.options
        notes = {stop.key: "On" if each in chosen else "Off" for stop, each in options.items()}
        stop = await ask_anyone(
            table, Question("menu.options", "Rule options", stops, position, notes)
        )
        if stop == BACK:
            return
        position = stops.index(stop)
        remember(table, options=chosen ^ {options[stop]})
