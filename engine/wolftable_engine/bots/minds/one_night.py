"""A player of One Night."""

from random import Random

from wolftable_engine.bots.minds.bluffs import Bluff
from wolftable_engine.bots.minds.mind import Mind
from wolftable_engine.bots.minds.worlds import Prospects, worlds
from wolftable_engine.bots.remarks import Remark, RemarkKind
from wolftable_engine.bots.stories import Story, true_story
from wolftable_engine.choice import Picks
from wolftable_engine.facts import PublicFacts
from wolftable_engine.values import Move, Role, Seat, Team, Verb

_HOLDING_BACK = 0.4  # Alike for every card, so that who speaks late says nothing.
_PATIENCE = 5  # Turns for which it waits to hear the other stories out.
_OPINIONS = 3
_CONVINCED = 0.8  # A confession cannot be taken back.
_PULL = 0.6  # How far one believed accusation tips the scales.
_VOUCHING = 0.3
_DOUBTFUL = 0.25  # Even an honest seat may have been handed a werewolf since.
_BENEFIT_OF_THE_DOUBT = 0.75  # A seat with no story is the easiest to blame.


class OneNightMind(Mind):
    """A bot for One Night. It tells its story or a bluff, and votes by the likeliest deals."""

    def __init__(self, seat: Seat, card: Role, public: PublicFacts, rng: Random) -> None:
        super().__init__(seat, card, public, rng)
        self._moves: list[Move] = []
        self._cover: Story | None = None
        """The false story that it is sticking to."""
        self._prospects: dict[Story, Prospects] = {}
        self._turns = 0
        self._opinions = 0
        self._news = False
        """Another story has grown since its last turn."""
        self._settled = False
        """It has spoken its mind on the stories as they stand."""

    def witness(self, move: Move) -> None:
        if move.by == self.seat:
            self._moves.append(move)

    def vote(self) -> Seat:
        # If each votes for the next, nobody gets the two votes that kill.
        return self._verdict(self._weigh(self._truth()).wins) or self.seat % self.public.players + 1

    def _truth(self) -> Story:
        return true_story(self.seat, self.card, self._secrets, self._moves)

    def _plan(self, verb: Verb) -> Picks | None:
        rng = self.rng
        if verb is Verb.VIEWS and self._truth().acting is Role.SEER:
            if rng.random() < 0.5:
                return tuple(sorted(rng.sample(self.public.center, 2)))
            return (rng.choice(self._others),)
        return tuple(rng.sample(self._others, 2)) if verb is Verb.SWAPS else None

    def _reconsider(self) -> None:
        self._news = True
        self._settled = False
        self._prospects.clear()

    def _say(self, remark: Remark) -> Remark:
        # What it says itself teaches it nothing.
        prospects, self._prospects = self._prospects, {}
        self._note(remark)
        self._prospects, self._news = prospects, False
        return remark

    def _think_of_remarks(self) -> list[Remark]:
        self._turns += 1
        news, self._news = self._news, False
        if self._stories[self.seat].role is None:
            holds_back = self._turns == 1 and self.rng.random() < _HOLDING_BACK
            return (holds_back and not self._owes_answer and self._question()) or self._open_up()
        if self._owes_answer:
            return self._opinion()[-1:] if self._opinions else self._repeat()
        if self._settled or self._opinions >= _OPINIONS:
            return []
        if self._turns < _PATIENCE and not all(s.complete for s in self._stories.values()):
            if question := self._question():
                return question
            if news:
                return []
        return self._change_sides() or self._opinion()

    def _question(self) -> list[Remark]:
        quiet = [s for s in self._others if not (self._stories[s].role or s in self._questioned)]
        return [self._about(RemarkKind.QUESTION, self.rng.choice(quiet))] if quiet else []

    def _open_up(self) -> list[Remark]:
        truth = self._truth()
        has_cover = sum(card not in self.public.shady for card in self.public.deck) > 1
        if truth.last_held in self.public.shady and has_cover:
            self._cover = Bluff(self.public, truth, self._stories, self.rng).story()
        return self._tell(self._cover or truth)

    def _tell(self, story: Story) -> list[Remark]:
        assert story.role
        return [self._claim(story.role), *story.reports]

    def _repeat(self) -> list[Remark]:
        return self._tell(self._stories[self.seat])[-1:]

    def _change_sides(self) -> list[Remark]:
        """A liar whose card has gone to somebody else now needs the village to know it."""
        truth = self._truth()
        if not self._cover:
            return []
        if self._weigh(truth).team[Team.VILLAGE] > _CONVINCED:
            self._cover = None
            return [Remark(self.seat, RemarkKind.RECANT, (), self.card), *truth.reports]
        ruse = Bluff(self.public, truth, self._stories, self.rng).playing_along()
        if ruse and ruse is not self._cover:
            self._cover = ruse
            return self._tell(ruse)
        return []

    def _opinion(self) -> list[Remark]:
        """Whom it wants dead. A liar picks one whom its story gives it a reason to suspect."""
        self._settled = True
        truth = self._weigh(self._truth())
        wins = truth.wins
        if self._cover:
            seeming = self._weigh(self._cover).wins
            wins = {death: (wins[death] + 0.01) * (seeming[death] + 0.05) for death in wins}
        target = self._verdict(wins)
        if self._accusing.get(self.seat, self.seat) == target and not self._owes_answer:
            return []
        self._opinions += 1
        verdict = (
            self._about(RemarkKind.ACCUSE, target)
            if target
            else Remark(self.seat, RemarkKind.TRUCE)
        )
        return [verdict] if self._owes_answer else [verdict, *self._defence(truth, target)]

    def _defence(self, prospects: Prospects, target: Seat | None) -> list[Remark]:
        """A word for an accused seat whose death would lose it the game."""
        for accused in self._accusing.values():
            if accused and accused != target and self._has_proved_itself(accused):
                return [self._about(RemarkKind.VOUCH, accused)]
        if self._opinions > 1 or self.rng.random() > _VOUCHING:
            return []
        for accused in self._accusing.values():
            if accused and accused != target and prospects.wins[accused] < 0.1:
                if accused == self.seat:
                    return [Remark(self.seat, RemarkKind.PLEA)]
                return [self._about(RemarkKind.VOUCH, accused)]
        return []

    def _has_proved_itself(self, seat: Seat) -> bool:
        """Whether a seat was the first to name this bot's card, and is owed a good word."""
        is_first = seat != self.seat and (self.seat, self.card) in self._testimonies[seat].firsts
        is_owed = not self._cover and self._vouching.get(self.seat) != seat
        return is_first and is_owed and self._weigh(self._truth()).wins[seat] < _DOUBTFUL

    def _weigh(self, own: Story) -> Prospects:
        if own not in self._prospects:
            likely = worlds(self.public, own, self._testimonies, self.rng)
            self._prospects[own] = Prospects(self.public, self.seat, likely)
        return self._prospects[own]

    def _verdict(self, wins: dict[Seat | None, float]) -> Seat | None:
        """The death that serves it best. A vote counts only beside others, so their word weighs."""
        honest = self._weigh(self._truth()).honest
        backing: dict[Seat | None, float] = dict.fromkeys((*self._others, None), 1.0)
        for speaker, accused in self._accusing.items():
            if accused != self.seat:
                backing[accused] *= 1 + _PULL * (0.3 + 0.7 * honest[speaker])
        for speaker, friend in self._vouching.items():
            if friend != self.seat:
                backing[friend] /= 1 + _PULL * honest[speaker]
        for seat in filter(self._is_unheard, self._others):
            backing[seat] *= _BENEFIT_OF_THE_DOUBT
        chance = self.rng.random
        return max(backing, key=lambda death: (wins[death] + 0.002 * chance()) * backing[death])
