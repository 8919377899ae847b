"""What you can do now. It goes by your own eyes alone, so it can give nothing away."""

from dataclasses import dataclass, replace
from enum import StrEnum

from wolftable.core.clock import MILLISECOND
from wolftable.sim.players.bots.eyes import Eyes
from wolftable.sim.players.bots.room import Room
from wolftable.sim.simulator.words import Words
from wolftable_engine.bots.remarks import RemarkKind
from wolftable_engine.choice import Choice, Way
from wolftable_engine.moves import Verb
from wolftable_engine.names import with_article
from wolftable_engine.places import Place
from wolftable_engine.roles import Role
from wolftable_engine.secrets import Meeting


class Action(StrEnum):
    TAP = "tap"
    HOLD = "hold"
    TABLE_BUTTON = "table-button"
    NOBODY = "nobody"
    PEEK = "peek"
    VOTE_NOW = "vote-now"
    RAISE_HAND = "raise-hand"
    LET_IT_GO = "let-it-go"
    SKIP = "skip"
    SKIP_TO_THE_END = "skip-to-the-end"
    PLUG_IN = "plug-in"
    PLAY_AGAIN = "play-again"


@dataclass(frozen=True)
class Hint:
    text: str
    actions: tuple[tuple[Action, str], ...] = ()
    """Each with its label, the likeliest first."""
    targets: tuple[Place, ...] = ()
    waits: bool = False
    """Time stands still until you answer."""


SKIP = (Action.SKIP, "Skip ahead")
AGAIN = (Action.PLAY_AGAIN, "Play again")

_LAST_BREATH = 150 * MILLISECOND
"""The silence at the end of a line, in which time can stop before the next one starts."""
_POINTER = ((Action.TAP, "Next"), (Action.HOLD, "Choose"))
_ASKED = {
    Verb.COPIES: "Pick the player whose role you will copy.",
    Verb.ROBS: "Pick a player to rob. You trade cards, and see your new one.",
    Verb.SWAPS: "Pick two players, and their cards change places.",
    Verb.TAKES: "Pick the centre card that you take, unseen.",
    Verb.BINDS: "Pick two lovers. When one dies, so does the other.",
    Verb.KILL: "Pick tonight's victim.",
    Verb.CATCH: "Did anyone peek? If you pick the wrong player, your victim escapes.",
    Verb.HEAL: "Pick the player to protect tonight.",
}


@dataclass(frozen=True)
class Adviser:
    eyes: Eyes
    words: Words
    talk_has_died_down: bool
    has_answered: bool
    """You have had your say on what the table is asking."""

    @property
    def room(self) -> Room:
        return self.eyes.room

    def hint(self) -> Hint:
        room = self.room
        if not room.has_begun:
            return self._in_the_lobby()
        if room.step == "lobby.deck":
            return Hint("The table names the cards that are in play. Then night falls.", (SKIP,))
        if self.eyes.seat not in room.living:
            ahead = (Action.SKIP_TO_THE_END, "Skip to the end")
            return Hint("You are out, but you still win if your team does.", (ahead, SKIP))
        hint = self._at_night() if room.is_night else self._at_the_vote() or self._at_the_trial()
        return replace(hint, waits=hint.waits and not self.has_answered)

    def _has_been_quiet(self, duration: int) -> bool:
        return self.room.surface.now() >= self.room.quiet_from + duration

    def _in_the_lobby(self) -> Hint:
        match self.room.step:
            case "lobby.ready":
                text = f"You are {with_article(self.eyes.card)}. Hold your button to begin."
                return Hint(text, ((Action.HOLD, "Begin the night"),))
            case "lobby.lay-down":
                return Hint("Lay the cards down.", ((Action.HOLD, "Play with buttons instead"),))
            case "practice":
                return Hint("Try the pointer: a tap moves the light, a hold chooses.", _POINTER)
        return Hint("The cards are being dealt.")

    def _at_night(self) -> Hint:
        eyes, call, turn = self.eyes, self.room.call, self.room.turn
        if choice := eyes.open_choice:
            return self._choosing(choice)
        if eyes.is_called and call and turn and turn != call.turns[-1]:
            return Hint(self._latest_note(), (SKIP,))
        if eyes.is_called:
            return Hint(self._latest_note(), ((Action.SKIP, "Close my eyes"),))
        if eyes.are_open:
            return Hint("You are peeking. Hold your breath.")
        if eyes.card is Role.LITTLE_GIRL and call and call.watched and turn == call.turns[0]:
            actions = (Action.PEEK, "Peek"), (Action.LET_IT_GO, "Keep my eyes shut")
            text = "The wolves are awake. If they catch you peeking, you die of fright."
            if not self.has_answered:
                return Hint(text, actions, waits=self._has_been_quiet(_LAST_BREATH))
        return Hint("Your eyes are closed. Listen, or skip the wait.", (SKIP,))

    def _latest_note(self) -> str:
        eyes, call = self.eyes, self.room.call
        has_met = any(isinstance(secret, Meeting) for secret in eyes.secrets)
        if call and call.name.endswith(Role.MINION) and not has_met:
            return "Look at the others' lamps. Any that is lit is a werewolf's."
        notes = [*self.words.notes(eyes, only_tonight=True)]
        return " ".join(notes[-2:]) or "You are awake, with nothing more to do."

    def _choosing(self, choice: Choice) -> Hint:
        picked = self.eyes.progress.picked
        if picked:
            text = (
                "You may pick one more centre card."
                if choice.way is Way.LIFT
                else "Now pick the other."
            )
        elif choice.verb is not Verb.VIEWS:
            text = _ASKED.get(choice.verb, choice.rule)
        elif choice.way is not Way.LIFT:
            text = "Pick the player to ask about."
        elif any(len(move.targets) > 1 for move in choice.moves):
            text = "Pick another player's card to see, or two in the centre."
        elif self.room.call and self.room.call.role is Role.WEREWOLF:
            text = "You are the only werewolf. Pick a centre card to see."
        else:
            text = "Pick a card to see."
        label = "Nobody peeked" if choice.verb is Verb.CATCH else "Do nothing"
        actions = (
            ()
            if choice.must
            else ((Action.NOBODY, "That will do" if choice.move(picked) else label),)
        )
        return Hint(text, actions, choice.after(picked), self._has_been_quiet(_LAST_BREATH))

    @property
    def _others(self) -> tuple[Place, ...]:
        return tuple(seat for seat in self.room.living if seat != self.eyes.seat)

    def _at_the_vote(self) -> Hint | None:
        room, target = self.room, self.room.pointing.get(self.eyes.seat)
        match room.step:
            case "day.talk":
                return Hint(self._state_of_the_talk(), ((Action.VOTE_NOW, "Vote now"),))
            case "vote.ready" | "vote.point" | "vote.ask" if target:
                text = f"You point at {self.words.place(target)}. The table now counts the votes."
                return Hint(text, (SKIP,))
            case "vote.ready" | "vote.point":
                waits = room.step == "vote.point" and self._has_been_quiet(0)
                return Hint("Point at the player you want out.", (), self._others, waits)
            case "vote.ask":
                return Hint("Tap when the table names your suspect.", ((Action.TAP, "Tap"), SKIP))
            case "vote.tally":
                return Hint("Those are the votes.", (SKIP,))
            case "end.tap-card":
                return Hint("The table has lost track of some cards, and asks to be shown them.")
        return None

    def _state_of_the_talk(self) -> str:
        seat = self.eyes.seat
        for remark in reversed(self.room.remarks):
            if remark.by == seat:
                break
            if remark.kind is RemarkKind.QUESTION and remark.seat == seat:
                asker = self.words.place(remark.by)
                return f"{asker} wants to hear from you. Tell the truth, or don't."
        if self.talk_has_died_down:
            return "The others have had their say. Have yours, or vote."
        return "Who is a werewolf? Listen, join in, and vote when you are sure."

    def _at_the_trial(self) -> Hint:
        room, seat = self.room, self.eyes.seat
        accusation, lull = room.accusation, self.talk_has_died_down
        accused = self.words.place(accusation.target) if accusation else ""
        parties = (accusation.seat, accusation.target) if accusation else ()
        match room.step:
            case "trial.open" if not self.has_answered:
                leave = (Action.LET_IT_GO, "Leave it to the others")
                return Hint("Talk, or pick a player to accuse.", (leave,), self._others, lull)
            case "trial.open":
                return Hint("Somebody will make an accusation.", (SKIP,), self._others)
            case "trial.floor" if room.subject == seat:
                return Hint("You have the floor. Pick a player to accuse.", (), self._others)
            case "trial.who-seconds" if seat not in parties:
                return Hint(f"{accused} is accused.", ((Action.HOLD, "Second it"), SKIP))
            case "trial.accuses" | "trial.who-seconds" if seat in parties[1:]:
                return Hint("You are accused. A trial needs a second voice.", (SKIP,))
            case "trial.accuses" | "trial.who-seconds":
                return Hint(f"{accused} is accused. A trial needs a second voice.", (SKIP,))
            case "trial.defend" if room.subject == seat:
                text = "You are on trial. Say what you can for yourself."
                return Hint(text, ((Action.HOLD, "Rest my case"),), waits=lull)
            case "trial.defend":
                return Hint(f"{accused} is on trial. You may have your say too.", (SKIP,))
            case "trial.hands" if not self.has_answered and seat not in parties[1:]:
                actions = (Action.RAISE_HAND, "Guilty"), (Action.LET_IT_GO, "Not guilty")
                waits = self._has_been_quiet(-_LAST_BREATH)
                return Hint(f"Is {accused} a werewolf?", actions, waits=waits)
        return Hint("Listen to the table.", (SKIP,))


def table_hint(room: Room, outcome: str) -> Hint | None:
    """For the times when it makes no difference who you are."""
    if room.step == "goodbye":
        return Hint("The table has shut down.", ((Action.PLUG_IN, "Switch it on again"),))
    if room.step in ("menu", "pause"):
        close = (Action.TABLE_BUTTON, "Resume" if room.step == "pause" else "Close the menu")
        return Hint(
            "Tap your button to step through the menu, and hold to choose.", (close, *_POINTER)
        )
    if room.is_over:
        return Hint(f"{outcome} Another game?".strip(), (AGAIN,), waits=True)
    if room.step == "resume.offer":
        text = "The power was cut, and the table remembers the game. Choose on its screen."
        return Hint(text, _POINTER[::-1])
    if room.has_verdict:
        return Hint(f"{outcome} See what really happened, and who lied.".strip(), (AGAIN,))
    return Hint("The moment of truth.", (SKIP,)) if room.has_ended else None
