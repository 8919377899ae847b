"""One game's controls on the page: the hint's buttons, the pods, the cards and the palette."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from wolftable.core.errors import InputError
from wolftable.sim.simulator import speech
from wolftable.sim.simulator.hints import Action, Hint
from wolftable.sim.simulator.session import Session
from wolftable.sim.simulator.taps import Edition, TapGuard
from wolftable.sim.simulator.timekeeper import Timekeeper
from wolftable.web.json import Json
from wolftable_engine.bots.remarks import Remark

_RUN = (Action.RUN, "Let time run")
_SKIPS = (Action.SKIP, Action.SKIP_TO_THE_END)


class Controls:
    """Offers what the person may do, and takes each tap for what it was aimed at, or not at all.

    A tap that names no hint comes from no finger, and is taken as it is or refused aloud.
    """

    def __init__(self, timekeeper: Timekeeper) -> None:
        self.now = 0.0
        """In real seconds."""
        self._timekeeper = timekeeper
        self._edition = Edition()
        self._question: object = None
        self._asked_in = 0
        """The edition of the hint in which the open question was first put."""
        self._buttons, self._pods, self._palette = TapGuard(), TapGuard(), TapGuard()

    def hint_view(self, session: Session) -> Json:
        hint, edition = self._hint(session)
        return {
            "id": edition,
            "text": hint.text,
            "actions": [
                {"id": action, "label": label, "ready": self._is_ready(hint, action)}
                for action, label in hint.actions
            ],
            "targets": [*map(str, hint.targets)],
            "picked": [*map(str, session.person.view.picked or session.person.answer.picks)],
        }

    def palette_view(self, session: Session) -> Json | None:
        party, player = session.party, session.person.player
        if not speech.may_speak(party):
            return None
        is_ready = self._palette.allows(self.now, "truths", None)
        return {
            "offers": speech.offers(party, player),
            "truths": [
                {"id": text, "text": text, "ready": is_ready} for text in _truths_by_text(session)
            ],
        }

    def choose(self, session: Session, name: str, seen: object) -> Action | None:
        """Gives the action, if it was taken."""
        hint, edition = self._hint(session)
        action = next((action for action, _ in hint.actions if action == name), None)
        if seen is None and not action:
            raise InputError("The moment for that has passed.")
        if not action or not (seen is None or (seen == edition and self._is_ready(hint, action))):
            return None
        self._buttons.note(self.now, hint.actions, None if action is Action.TAP else action)
        self._timekeeper.skip = action if action in _SKIPS else None
        if action is Action.RUN:
            self._timekeeper.speed = 1
        elif action not in (*_SKIPS, Action.PLAY_AGAIN):
            session.do(action)
        return action

    def point(self, session: Session, key: str, seen: object) -> None:
        hint, _ = self._hint(session)
        place = next((place for place in hint.targets if str(place) == key), None)
        if seen is None and not place:
            raise InputError("You cannot pick that just now.")
        is_fresh = isinstance(seen, int) and seen >= self._asked_in
        if place and (seen is None or (is_fresh and self._pods.allows(self.now, None, place))):
            self._pods.note(self.now, None, place)
            self._timekeeper.skip = None
            session.person.point_at(place)

    def drag(self, session: Session, source: str, target: str | None) -> None:
        places = {str(place): place for place in session.seating.deal.places}
        if source not in places or not (target is None or target in places):
            raise InputError(f"Cards are dragged between the places {', '.join(places)}.")
        session.fingers.drag(places[source], places[target] if target else None)

    def tell_truth(self, session: Session, id: str) -> None:
        is_ready = speech.may_speak(session.party) and self._palette.allows(
            self.now, "truths", None
        )
        if is_ready and (truth := _truths_by_text(session).get(id)):
            self.say(session, truth.as_json())
            self._palette.note(self.now, "truths", None)

    def say(self, session: Session, said: Mapping[str, Any]) -> None:
        remark = speech.read_remark(session.party, session.person.player, said)
        if remark not in session.party.remarks[-1:]:
            session.party.say(remark)

    def _hint(self, session: Session) -> tuple[Hint, int]:
        """With its edition, which changes whenever one of its buttons or picks changes meaning."""
        hint = session.hint()
        if not self._timekeeper.speed:
            hint = replace(hint, actions=(*hint.actions, _RUN))
        question = session.person.question if hint.asks or hint.targets else None
        edition = self._edition.of((hint.actions, question))
        if question != self._question:
            self._question, self._asked_in = question, edition
        return hint, edition

    def _is_ready(self, hint: Hint, action: Action) -> bool:
        return self._buttons.allows(self.now, hint.actions, action)


def _truths_by_text(session: Session) -> dict[str, Remark]:
    untold = speech.untold_truths(session.party, session.person.player)
    return {session.words.remark(truth): truth for truth in untold}
