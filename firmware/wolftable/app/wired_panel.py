"""The panel of a table with real or emulated chips."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from wolftable.app.captions import Captions
from wolftable.core.clock import NEVER, SECOND
from wolftable.hardware.board import Board
from wolftable.hardware.drivers.hardware import Hardware
from wolftable.hardware.drivers.speaker import Speaker
from wolftable.hardware.events import Edge, Fault, Reading, Sensed, Watch
from wolftable.output.lamps.lighting import Lighting
from wolftable.output.lamps.patterns import Pattern
from wolftable.output.screen.drawing import draw
from wolftable.output.screen.frames import Blank, Frame
from wolftable.output.sound.library import AMBIENCE
from wolftable.output.sound.mixer import Mixer
from wolftable.storage.settings import Settings
from wolftable.table import Activity, Phase, Table
from wolftable.table.outputs import Command, Hush, RunSelfTest, Say, Sound

IDLE_AFTER = 120 * SECOND
_SHIFT_EVERY = 30 * SECOND
_SHIFTS = ((1, 0), (2, 1), (0, 1), (-2, 1), (-1, 0), (-2, -1), (0, -1), (2, -1))
_BRIGHT, _NIGHT, _DIM = 255, 96, 8


class WiredPanel:
    """A `Panel` on the drivers: frames become pixels, patterns colours, and lines sound."""

    def __init__(self, board: Board, settings: Settings) -> None:
        self.hardware = Hardware(board, settings.build)
        self._clock = board.clock
        self._mixer = Mixer()
        self._speaker = Speaker(board.audio, board.clock, self._mixer, settings.speaker)
        self._speaker_due = 0
        self._watch = Watch()
        self._lighting = Lighting(settings.build.pods)
        self._patterns: Mapping[int, Pattern] = {}
        self._lamps_due = NEVER
        self._frame: Frame = Blank()
        self._drawn: object = None
        self._screen_due = NEVER
        self._captions = Captions()
        self._is_mute = self._is_dark = self._is_secret = False
        self._last_used = board.clock.now()

    def work(self) -> int:
        now = self._clock.now()
        if now >= self._lamps_due:
            self._paint_lamps(now)
        if now >= self._screen_due:
            self._paint_screen(now)
        if now >= self._speaker_due:
            self._speaker_due = self._speaker.work()
        return min(self.hardware.work(), self._lamps_due, self._screen_due, self._speaker_due)

    def sensed(self) -> list[Sensed]:
        sensed = self.hardware.sensed() + self._speaker.sensed()
        if sensed and any(isinstance(each, Edge | Reading) for each in sensed):
            self._last_used = self._clock.now()
        return sensed

    def present(self, table: Table, commands: Sequence[Command]) -> None:
        outputs, now = table.outputs, self._clock.now()
        self._mixer.volume = table.settings.volume
        self._mixer.ambience(outputs.ambience)
        for command in commands:
            self._follow(command)
        self._is_mute = table.health.suffers(Fault.NO_SPEAKER)
        if self._is_mute:  # Or a speaker that came back would finish a call that is long over.
            self._mixer.hush()
        self._is_secret = outputs.ambience or outputs.phase is Phase.NIGHT
        self.hardware.keep_secrets(_is_in_a_game(table))
        if outputs.watch != self._watch:
            self._watch = outputs.watch
            self.hardware.watch(outputs.watch)
        # The ambience plays just while eyes are closed, so a menu at night is lit as by day.
        if (patterns := table.lamps()) != self._patterns or outputs.ambience != self._is_dark:
            self._patterns, self._is_dark = patterns, outputs.ambience
            self._lighting.set(patterns, self._is_dark, now)
            self._paint_lamps(now)
        self._frame = outputs.notice or outputs.frame
        self._paint_screen(now)

    def close(self) -> None:
        self._speaker.close()
        self.hardware.close()

    def _follow(self, command: Command) -> None:
        match command:
            case Say(speech):
                self._mixer.say(speech)
                self._captions, self._last_used = Captions.of(command), command.at
            case Hush():
                self._mixer.hush()
                self._captions = Captions()
            case Sound(name) if name != AMBIENCE:
                self._mixer.play(name)
            case RunSelfTest(thorough):
                self.hardware.run_self_test(thorough)

    def _paint_lamps(self, now: int) -> None:
        self.hardware.light(self._lighting.colours(now), is_secret=self._is_secret)
        self._lamps_due = self._lighting.next_change(now)

    def _paint_screen(self, now: int) -> None:
        caption, caption_ends = self._captions.at(now) if self._is_mute else ("", NEVER)
        frame = replace(self._frame, caption=caption) if caption else self._frame
        # An OLED burns in, so a picture that nobody is using dims and wanders.
        shifts = (now - self._last_used - IDLE_AFTER) // _SHIFT_EVERY
        shift = _SHIFTS[shifts % len(_SHIFTS)] if shifts >= 0 else (0, 0)
        contrast = _DIM if shifts >= 0 else _NIGHT if self._is_dark else _BRIGHT
        if (frame, shift, contrast) != self._drawn:
            self._drawn = frame, shift, contrast
            self.hardware.draw(draw(frame, shift), frame, contrast, is_secret=self._is_secret)
        next_shift = self._last_used + IDLE_AFTER + max(0, shifts + 1) * _SHIFT_EVERY
        self._screen_due = min(caption_ends, next_shift)


def _is_in_a_game(table: Table) -> bool:
    is_playing = table.match is not None and table.outputs.phase is not Phase.END
    return is_playing or table.status.activity is Activity.RESUMING
