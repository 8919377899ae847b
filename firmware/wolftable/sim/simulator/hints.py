"""What you can do now. It goes by your own seat's view, so it can give nothing away."""

from dataclasses import dataclass, replace
from enum import StrEnum

from wolftable.core.clock import MILLISECOND
from wolftable.output.voice.lines import Announcer, line
from wolftable.sim.players.bots.latest import LatestViews
from wolftable.sim.players.bots.party import Bot, Party
from wolftable.sim.simulator.words import Words
from wolftable.storage.settings import InputMode, Pace
from wolftable.table.views import Ability, Activity, Deaths, Phase, PublicGame, SeatView
from wolftable_engine.bots.remarks import RemarkKind
from wolftable_engine.choice import Choice
from wolftable_engine.effects import Became
from wolftable_engine.names import with_article
from wolftable_engine.values import Center, Place


class Action(StrEnum):
    """A button under the hint."""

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
    """The line under the table, with what may be pressed or picked."""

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
_MENU = "Tap your button to step through the menu, and hold to choose."
_WHILE_POINTING = (Activity.COUNTDOWN, Activity.POINTING, Activity.SUSPECTS, Activity.ROLL_CALL)
_FOR_EVERYBODY = {
    Activity.DEALING: Hint("The cards are being dealt."),
    Activity.GATHERING: Hint("The cards are being gathered."),
    Activity.LAYING_DOWN: Hint("Lay the cards down.", ((Action.HOLD, "Use buttons instead"),)),
    Activity.PRACTICE: Hint("Try the pointer: a tap moves the light, a hold chooses.", _POINTER),
    Activity.MENU: Hint(_MENU, ((Action.TABLE_BUTTON, "Close the menu"), *_POINTER)),
    Activity.PAUSED: Hint(_MENU, ((Action.TABLE_BUTTON, "Resume"), *_POINTER)),
    Activity.RESUMING: Hint(
        "The power was cut, and the table remembers the game. Choose on its screen.", _POINTER[::-1]
    ),
    Activity.GOODBYE: Hint("The table has shut down.", ((Action.PLUG_IN, "Switch it on again"),)),
    Activity.DECK: Hint("The table names the cards that are in play. Then night falls.", (SKIP,)),
    Activity.TALLY: Hint("Those are the votes.", (SKIP,)),
    Activity.SHOWING_CARD: Hint("The table lost track of some cards, and asks to be shown them."),
    Activity.REVEAL: Hint("The moment of truth.", (SKIP,)),
}


@dataclass(frozen=True)
class Adviser:
    """Finds the hint for the person's seat."""

    party: Party
    player: Bot
    words: Words
    talk_has_died_down: bool
    has_answered: bool
    """You have had your say on what the table is asking."""

    @property
    def game(self) -> PublicGame:
        return self.party.views.game

    @property
    def view(self) -> SeatView:
        return self.player.hands.view

    def hint(self) -> Hint:
        activity = self.party.views.activity
        if activity is Activity.READY:
            text = f"You are {with_article(self.view.card)}. Hold your button to begin."
            return Hint(text, ((Action.HOLD, "Begin the night"),))
        if not self.party.has_person:
            ahead = (Action.SKIP_TO_THE_END, "Skip to the end")
            return Hint("You are out, but you still win if your team does.", (ahead, SKIP))
        if self.game.phase is Phase.NIGHT:
            return self._at_night()
        hint = self._at_the_vote(activity) or self._at_the_trial(activity)
        return replace(hint, waits=hint.waits and not self.has_answered)

    def _has_been_quiet(self, duration: int) -> bool:
        return self.party.surface.now() >= self.party.views.public.quiet_from + duration

    def _at_night(self) -> Hint:
        view, turn = self.view, self.game.turn
        turns = self.game.call.turns if self.game.call else ()
        if view.choice and view.targets and not self.has_answered:
            return self._choosing(view.choice)
        if view.awake:
            leave = SKIP if turn in turns[:-1] else (Action.SKIP, "Close my eyes")
            return Hint(self._latest_notes(), (leave,))
        if self.player.has_open_eyes:
            return Hint("You are peeking. Hold your breath.")
        if view.may is Ability.PEEK and turn in turns[:1] and not self.has_answered:
            actions = (Action.PEEK, "Peek"), (Action.LET_IT_GO, "Keep my eyes shut")
            text = "The wolves are awake. If they catch you peeking, you die of fright."
            return Hint(text, actions, waits=self._has_been_quiet(_LAST_BREATH))
        return Hint("Your eyes are closed. Listen, or skip the wait.", (SKIP,))

    def _latest_notes(self) -> str:
        memory = self.player.memory
        news = [index for index, fact in enumerate(memory) if isinstance(fact, Deaths)]
        tonight = [*self.words.notes(self.view, memory[max(news, default=0) :])]
        return " ".join(tonight[-2:]) or "You are awake, with nothing more to do."

    def _choosing(self, choice: Choice) -> Hint:
        view = self.view
        if choice.move(view.picked):
            text, label = f"You may pick {self._next_pick()}.", "That will do"
        else:
            text = f"Now pick {self._next_pick()}." if view.picked else self._instruction(choice)
            label = "Nobody" if self.game.turn and self.game.turn.seldom else "Do nothing"
        actions = ((Action.NOBODY, label),) if choice.may_stop_at(view.picked) else ()
        return Hint(text, actions, view.targets, self._has_been_quiet(_LAST_BREATH))

    def _instruction(self, choice: Choice) -> str:
        """The voice's words for the turn. Whoever has become another role gets that role's."""
        call, turn = self.game.call, choice.turn
        effects = (each for done in self.view.effects.values() for each in done)
        became = {each.role for each in effects if isinstance(each, Became)}
        if call and turn != call.turns[0].name:
            borrowed = ((it, it.turns[0].name) for it in self.game.calls if it.role in became)
            call, turn = next(borrowed, (call, turn))
        moves = InputMode.CARDS if self.game.with_cards else InputMode.BUTTONS
        said = Announcer(Pace.NORMAL, moves).template(line(f"{call.name}.{turn}")) if call else ""
        # With cards the voice tells of lifting and swapping, which a pick does for you.
        return (said or choice.rule) + " Pick a card to do so." * self.game.with_cards

    def _next_pick(self) -> str:
        last, next_ = (isinstance(it[-1], Center) for it in (self.view.picked, self.view.targets))
        return f"{'another' if last == next_ else 'a'} {'centre card' if next_ else 'player'}"

    def _at_the_vote(self, activity: Activity) -> Hint | None:
        target = self.party.pointing.get(self.view.seat)
        match activity:
            case Activity.TALK:
                return Hint(self._state_of_the_talk(), ((Action.VOTE_NOW, "Vote now"),))
            case Activity.ASKING_A_VOTER | Activity.ASKING_OF_THE_NIGHT if self.view.may:
                return Hint("The table asks you. Answer on its screen.", _POINTER)
            case _ if target and activity in _WHILE_POINTING:
                text = f"You point at {self.words.place(target)}. The table now counts the votes."
                return Hint(text, (SKIP,))
            case Activity.COUNTDOWN | Activity.POINTING | Activity.SUSPECTS:
                waits = activity is not Activity.COUNTDOWN and self._has_been_quiet(-_LAST_BREATH)
                return Hint("Point at the player you want out.", (), self.view.targets, waits)
            case Activity.ROLL_CALL:
                return Hint("Tap when the table names your suspect.", ((Action.TAP, "Tap"), SKIP))
        return None

    def _state_of_the_talk(self) -> str:
        seat = self.view.seat
        for remark in reversed(self.party.remarks):
            if remark.by == seat:
                break
            if remark.kind is RemarkKind.QUESTION and remark.seat == seat:
                asker = self.words.place(remark.by)
                return f"{asker} wants to hear from you. Tell the truth, or don't."
        if self.talk_has_died_down:
            return "The others have had their say. Have yours, or vote."
        return "Who is a werewolf? Listen, join in, and vote when you are sure."

    def _at_the_trial(self, activity: Activity) -> Hint:
        view, subject, lull = self.view, self.party.views.public.subject, self.talk_has_died_down
        accused, is_you = self.words.place(subject) if subject else "", subject == view.seat
        match activity:
            case Activity.OPEN_FLOOR if not self.has_answered:
                leave = (Action.LET_IT_GO, "Leave it to the others")
                return Hint("Talk, or pick a player to accuse.", (leave,), view.targets, lull)
            case Activity.OPEN_FLOOR:
                return Hint("Somebody will make an accusation.", (SKIP,), view.targets)
            case Activity.ACCUSING if is_you:
                return Hint("You have the floor. Pick a player to accuse.", (), view.targets)
            case Activity.SECONDING if view.may is Ability.SECOND:
                return Hint(f"{accused} is accused.", ((Action.HOLD, "Second it"), SKIP))
            case Activity.CHARGE | Activity.SECONDING:
                who = "You are" if is_you else f"{accused} is"
                return Hint(f"{who} accused. A trial needs a second voice.", (SKIP,))
            case Activity.DEFENCE if is_you:
                text = "You are on trial. Say what you can for yourself."
                return Hint(text, ((Action.HOLD, "Rest my case"),), waits=lull)
            case Activity.DEFENCE:
                return Hint(f"{accused} is on trial. You may have your say too.", (SKIP,))
            case Activity.HANDS if not (self.has_answered or is_you):
                actions = (Action.RAISE_HAND, "Guilty"), (Action.LET_IT_GO, "Not guilty")
                waits = self._has_been_quiet(-_LAST_BREATH)
                return Hint(f"Is {accused} a werewolf?", actions, waits=waits)
        return Hint("Listen to the table.", (SKIP,))


def table_hint(views: LatestViews, outcome: str) -> Hint | None:
    """The hint for the times when it makes no difference who you are."""
    if views.is_over and views.activity not in (Activity.MENU, Activity.GOODBYE):
        return Hint(f"{outcome} Another game?".strip(), (AGAIN,), waits=True)
    if views.activity is Activity.VERDICT:
        return Hint(f"{outcome} See what really happened, and who lied.".strip(), (AGAIN,))
    return _FOR_EVERYBODY.get(views.activity)
