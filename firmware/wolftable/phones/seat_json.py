"""What one phone is sent beyond what is public, as JSON. It is made from that seat's view alone."""

from wolftable.output.titles import role_title
from wolftable.output.voice.lines import written
from wolftable.phones.asks import PhoneAsk, ask_of, key_of
from wolftable.table.views import Ability, Deaths, PublicGame, PublicView, SeatView
from wolftable.web.cards import card_json
from wolftable.web.json import Json
from wolftable.web.words import Words
from wolftable_engine.choice import Choice
from wolftable_engine.values import Meeting

UNSEATED: Json = {"card": None, "notes": [], "awake": None, "ask": None}

_QUESTIONS = {
    Ability.SEE_THE_CARD: "Press your card to see it",
    Ability.CALL_THE_VOTE: "Ready to vote",
    Ability.VOTE: "Whom do you want out?",
    Ability.BE_POINTED_AT: "Somebody points at me",
    Ability.OWN_UP: "Whose card did you see?",
    Ability.ACCUSE: "Accuse somebody",
    Ability.SECOND: "Second it",
    Ability.REST_THE_CASE: "I rest my case",
    Ability.RAISE_A_HAND: "Raise my hand: guilty",
}


def seat_json(public: PublicView, game: PublicGame, view: SeatView) -> Json:
    words, ask = Words(game.names), ask_of(public, view)
    return {
        "card": card_json(view.card, game.facts),
        "notes": [*words.notes(view, view.memory)],
        "awake": _awake(game, view, words) if view.awake else None,
        "ask": ask and _ask(ask, game, view, words),
    }


def _awake(game: PublicGame, view: SeatView, words: Words) -> Json:
    dawns = [index for index, fact in enumerate(view.memory) if isinstance(fact, Deaths)]
    tonight = view.memory[max(dawns, default=0) :]
    notes = [*words.notes(view, tonight)]
    named = {view.seat}.union(*(fact.seats for fact in tonight if isinstance(fact, Meeting)))
    is_idle = not (notes or view.choice or view.seen)
    return {
        "title": role_title(game.call.role) if game.call and not view.choice else "Get ready",
        "seconds": view.seconds,
        "hasOvertime": bool(game.turn and game.turn.always_awake and not game.turn.seldom),
        "notes": ["There is nothing to do just now."] if is_idle else notes,
        "others": [words.place(seat) for seat in view.awake if seat not in named],
        "cards": [
            {"label": words.place(place), "card": card_json(role, game.facts)}
            for place, role in view.seen.items()
        ],
    }


def _ask(ask: PhoneAsk, game: PublicGame, view: SeatView, words: Words) -> Json:
    return {
        "id": ask.id,
        "kind": ask.ability.name.lower(),
        "text": _instruction(view.choice, game, view) if view.choice else _QUESTIONS[ask.ability],
        "targets": [{"key": key, "label": words.place(at)} for key, at in ask.targets.items()],
        "count": ask.count,
        "mayPass": ask.may_pass,
        "chosen": view.ballot and key_of(game, view.ballot),
        "on": view.seat in game.assenting,
    }


def _instruction(choice: Choice, game: PublicGame, view: SeatView) -> str:
    """The screen's words for it. A copied role is asked in that role's words."""
    if view.picked:
        return "And one more?"
    call = next(call for call in game.calls if call.name == choice.role)
    turn = choice.turn if call == game.call else call.turns[0].name
    return written(f"{call.name}.{turn}", "screen") or choice.rule
