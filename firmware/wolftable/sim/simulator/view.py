"""All that the page draws, as JSON. Whatever can be seen comes from a `Sight`."""

from base64 import b64encode
from typing import Any

from wolftable.sim.players.bots.eyes import Eyes
from wolftable.sim.players.bots.room import Room
from wolftable.sim.players.bots.talk import TALKING_STEPS
from wolftable.sim.simulator.secrecy import Sight
from wolftable.sim.simulator.session import Session
from wolftable.sim.simulator.words import Words
from wolftable_engine.bots.remarks import Remark, RemarkKind, palette
from wolftable_engine.bots.stories import true_reports
from wolftable_engine.places import USUAL_CENTER, Place

Json = dict[str, Any]


def view_of(session: Session, sight: Sight, sees_all: bool) -> Json:
    room, eyes, hint = session.room, session.person.eyes, session.hint()
    is_playing = session.party.person is not None
    return {
        "table": _table(session),
        "hour": _hour(room),
        "dark": not (sees_all or eyes.are_open or sight.shows["id"]),
        "caption": session.probe.caption,
        "calls": _calls(room),
        "screen": {"pixels": b64encode(sight.pixels).decode(), "text": _screen_text(sight)},
        "lamps": sight.lamps,
        "pressed": sight.pressed,
        "awake": sight.awake,
        "cards": _cards(session, sight),
        "living": room.living,
        "pointing": {str(seat): str(target) for seat, target in _pointing(room).items()},
        "hint": {
            "text": hint.text,
            "actions": [{"id": action, "label": label} for action, label in hint.actions],
            "targets": [*map(str, hint.targets)],
            "picked": [*map(str, eyes.progress.picked if eyes.is_called else ())],
        },
        "you": {"card": eyes.card, "notes": [*session.words.notes(eyes)]} if is_playing else None,
        "talk": [{"seat": remark.by, "text": text} for remark, text in session.talk],
        "palette": _palette(eyes, session.words) if may_speak(session) else None,
        "hindsight": session.hindsight,
        "retold": None if room.is_over else session.probe.retold,
        "audio": {
            "ambience": session.probe.has_ambience,
            "volume": session.settings.settings.volume,
        },
        "traffic": sight.traffic,
        "record": sight.record,
    }


def slides_of(room: Room, sight: Sight) -> list[Json]:
    moves = ((source and room.place_of(source), room.place_of(to)) for source, to in sight.slides)
    return [{"from": str(source or ""), "to": str(to)} for source, to in moves if to]


def may_speak(session: Session) -> bool:
    room = session.room
    is_time = room.step in TALKING_STEPS or room.step.startswith("trial.")
    return is_time and session.party.has_person and not (room.has_ended or room.is_over)


def _table(session: Session) -> Json:
    room, build = session.room, session.plan.kit.build
    return {
        "game": room.public.game,
        "build": build.kind,
        "deck": room.public.deck,
        "you": session.party.person,
        "bots": session.has_bots,
        "seats": [
            {"seat": seat, "pod": room.pods[seat], "name": name}
            for seat, name in room.names.items()
        ],
        "center": [
            {"place": place, "pod": room.pods.get(place)}
            for place in (USUAL_CENTER if len(room.public.deck) > room.public.players else ())
        ],
    }


def _hour(room: Room) -> Json:
    if room.has_ended or room.is_over:
        name = "end"
    elif room.is_night:
        name = "night"
    else:
        name = "day" if room.round else "dusk"
    return {"name": name, "round": room.round}


def _calls(room: Room) -> list[Json]:
    """Tonight's, which everybody can tell from the deck."""
    calls = room.calls() if room.is_night else ()
    now = room.call.name if room.call else None
    return [{"role": call.role, "now": call.name == now} for call in calls]


def _screen_text(sight: Sight) -> str:
    """For somebody who cannot see the pixels. A ticking clock is told by the minute."""
    shows = sight.shows
    cards = [f"{card['label']}: {card['role']}" for card in shows.get("cards", ())]
    votes = [f"{score['label']}: {len(score['voters'])}" for score in shows.get("scores", ())]
    thumb = [("No", "Yes")[shows["thumb"]]] if "thumb" in shows else []
    minutes = [f"{shows['seconds'] // 60} min left"] if shows["id"] == "day.talk" else []
    names = [*shows.get("met", ()), *shows.get("names", ())]
    parts = [shows["text"], shows.get("label", ""), *cards, *votes, *thumb, *minutes, *names]
    return ". ".join(filter(None, parts))


def _cards(session: Session, sight: Sight) -> Json:
    room = session.room
    marks = {mark["key"] for mark in sight.shows.get("marks", ()) if mark["read"]}

    def lie(place: Place) -> str:
        pod = room.pods.get(place, 0)
        if not room.has_begun and room.step == "lobby.deal":
            is_dealt = room.surface.cards_on(pod) if room.with_cards else str(place) in marks
            return "down" if is_dealt else "undealt"
        return "lifted" if room.with_cards and pod in sight.lifted else "down"

    places: tuple[Place, ...] = (*room.public.seats, *USUAL_CENTER)
    return {
        str(place): {
            "lie": lie(place),
            "face": sight.faces.get(place),
            "movable": session.person.may_lift(place),
        }
        for place in places[: len(room.public.deck)]
    }


def _pointing(room: Room) -> dict[int, int]:
    if room.has_ended or room.is_over:
        return {}
    return {room.accusation.seat: room.accusation.target} if room.accusation else room.pointing


def _palette(eyes: Eyes, words: Words) -> Json:
    room = eyes.room
    truths = [
        Remark(eyes.seat, RemarkKind.CLAIM, (), eyes.card),
        *true_reports(eyes.seat, eyes.secrets, [*eyes.moves.values()]),
    ]
    return {
        "offers": palette(room.public, eyes.seat, room.living),
        "truths": [
            {"text": words.remark(truth), "remark": truth.as_json()}
            for truth in truths
            if truth not in room.remarks
        ],
    }
