"""What is on the table, and how much of it one seat may be sent.

Spoken lines, sounds and remarks are heard by all. Everything else that the page draws is a `Sight`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from wolftable.hardware.events import TABLE_BUTTON
from wolftable.sim.players.bots.eyes import DARKNESS, Eyes, Glimpse
from wolftable.sim.players.bots.surface import Slide
from wolftable.sim.players.hands import TraceEvent
from wolftable_engine.places import Place, Seat
from wolftable_engine.roles import Role


@dataclass(frozen=True)
class Sight:
    """As it stands here, it is what closed eyes see."""

    shows: TraceEvent = field(default_factory=lambda: DARKNESS)
    pixels: bytes = b""
    lamps: Sequence[Sequence[int]] = ()
    pressed: tuple[int, ...] = ()
    lifted: tuple[int, ...] = ()
    """The readers whose cards are in the air."""
    slides: tuple[Slide, ...] = ()
    faces: Mapping[Place, Role] = field(default_factory=dict)
    awake: tuple[Seat, ...] = ()
    """Those whose eyes are open at night."""
    traffic: Mapping[str, object] | None = None
    record: bool = False
    """Whether the game's record may be had."""


def seen_by(eyes: Eyes, whole: Sight) -> Sight:
    room = eyes.room
    if room.has_verdict or room.is_over:
        return replace(whole, traffic=None)
    own_buttons = (TABLE_BUTTON, room.pods[eyes.seat])
    sight = Sight(pressed=tuple(button for button in whole.pressed if button in own_buttons))
    if eyes.shows is not DARKNESS:  # In a pause at night, the menu is all that there is to see.
        sight = replace(sight, shows=whole.shows, pixels=whole.pixels)
    if not eyes.are_open:
        return sight
    return replace(
        sight,
        lamps=whole.lamps,
        pressed=whole.pressed,
        lifted=whole.lifted,
        slides=whole.slides,
        faces=_faces_shown_to(eyes),
        awake=tuple(seat for seat in whole.awake if _is_made_out(eyes, seat)),
    )


def _is_made_out(eyes: Eyes, seat: Seat) -> bool:
    """A little girl who peeks carefully enough goes unseen."""
    return seat in eyes.partners or Glimpse(seat, eyes.room.round) in eyes.memory


def _faces_shown_to(eyes: Eyes) -> Mapping[Place, Role]:
    """Never taken from the cards themselves, so that nothing can follow one that is face down."""
    room = eyes.room
    if not room.has_begun:
        return {eyes.seat: eyes.card}
    return dict(eyes.progress.seen) if eyes.is_called else dict(room.turned_over)
