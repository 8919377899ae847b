"""The rules stated a second time, plainly and with nothing of the engine, to check it against.

It trusts that the moves are legal and the game finished, and returns what `--json` prints.
"""


def one_night(seats, center, night, day):
    dealt = {str(number): role for number, role in enumerate(seats, 1)}
    cards = dealt | dict(zip(["c1", "c2", "c3"], center, strict=True))
    moves = [move.split() for move in night]
    learned = []

    def holders(role):
        return [seat for seat in dealt if dealt[seat] == role]

    def look(seat, place):
        learned.append({"seat": int(seat), "round": 1, "place": place, "card": cards[place]})

    def meet(seat, role, partners):
        others = sorted(int(other) for other in partners if other != seat)
        learned.append({"seat": int(seat), "round": 1, "role": role, "seats": others})

    def swap(one, other):
        cards[one], cards[other] = cards[other], cards[one]

    def act(seat):
        for verb, *targets in (move[1:] for move in moves if move[0] == seat):
            if verb == "views":
                for place in targets:
                    look(seat, place)
            if verb in ("robs", "takes"):
                swap(seat, targets[0])
            if verb == "robs":
                look(seat, seat)
            if verb == "swaps":
                swap(*targets)

    def slips(role):
        for move in moves:
            if move[0] == "slip" and move[4] == role:
                swap(move[1], move[2])

    copied, copier = "villager", None
    for move in moves:
        if move[1] == "copies":
            copier, copied = move[0], cards[move[2]]
            look(copier, move[2])
            act(copier)
    slips("doppelganger")
    if copied == "minion":
        meet(copier, "werewolf", holders("werewolf"))
    pack = sorted(holders("werewolf") + [copier] * (copied == "werewolf"), key=int)
    for seat in pack:
        meet(seat, "werewolf", pack)
    for seat in pack:
        act(seat)
    slips("werewolf")
    for seat in holders("minion"):
        meet(seat, "werewolf", pack)
    slips("minion")
    lodge = sorted(holders("mason") + [copier] * (copied == "mason"), key=int)
    for seat in lodge:
        meet(seat, "mason", lodge)
    slips("mason")
    for role in ["seer", "robber", "troublemaker", "drunk"]:
        for seat in holders(role):
            act(seat)
        slips(role)
    for seat in holders("insomniac"):
        look(seat, seat)
    slips("insomniac")
    if copied == "insomniac":
        look(copier, copier)

    roles = {int(s): copied if cards[s] == "doppelganger" else cards[s] for s in dealt}
    votes = {int(move.split()[0]): int(move.split()[2]) for move in day if "votes" in move}
    counts = {seat: list(votes.values()).count(seat) for seat in roles}
    dead = {s: "vote" for s in roles if counts[s] >= 2 and counts[s] == max(counts.values())}
    for _ in range(2):
        for seat in list(dead):
            if roles[seat] == "hunter" and seat in votes:
                dead.setdefault(votes[seat], "hunter")
    winners = {s: team for s in roles if (team := _one_night_win(s, roles, dead))}
    deaths = [{"seat": seat, "round": 1, "cause": cause} for seat, cause in dead.items()]
    return _verdict("one-night", cards, deaths, winners, learned)


def _one_night_win(seat, roles, dead):
    there = list(roles.values())
    died = [roles[other] for other in dead]
    if roles[seat] == "tanner":
        return seat in dead and "tanner"
    if roles[seat] not in ("werewolf", "minion"):
        return ("werewolf" in died or ("werewolf" not in there and not died)) and "village"
    if "werewolf" in there:
        return "werewolf" not in died and "tanner" not in died and "werewolf"
    return died and "minion" not in died and "tanner" not in died and "werewolf"


def classic(seats, options, rounds):
    """Also says, through `finished`, whether the moves reached an ending."""
    roles = dict(enumerate(seats, 1))
    dead, learned, lovers = {}, [], []

    def die(number, victims):
        for seat, cause in victims:
            dead.setdefault(seat, {"seat": seat, "round": number, "cause": cause})
        if any(lover in dead for lover in lovers):
            for lover in lovers:
                dead.setdefault(lover, {"seat": lover, "round": number, "cause": "grief"})

    for role in ["werewolf", "healer"]:
        group = [seat for seat in roles if roles[seat] == role]
        learned += [
            {"seat": seat, "round": 1, "role": role, "seats": [s for s in group if s != seat]}
            for seat in group
        ]
    for number, (night, day) in enumerate(rounds, 1):
        moves = [move.split() for move in night]
        chosen = {move[1]: int(move[2]) for move in moves if len(move) > 2}
        lovers += [int(seat) for move in moves if move[1] == "binds" for seat in move[2:]]
        for asker, about in [("seer", "werewolf"), ("magician", "seer")]:
            for seat, asked in ((int(m[0]), int(m[2])) for m in moves if m[1] == "views"):
                if roles[seat] == asker:
                    answer = {"asked": asked, "role": about, "answer": roles[asked] == about}
                    learned.append({"seat": seat, "round": number, **answer})
        victim, caught = chosen.get("kill"), chosen.get("catch")
        victims = [(caught, "fright")] if roles.get(caught) == "little-girl" else []
        if victim and victim != chosen.get("heal") and (victims or not caught):
            victims.append((victim, "wolves"))
        die(number, victims)
        accused = None
        for move in map(str.split, day):
            if move[0] == "hands":
                if len(move[1:]) > (len(roles) - len(dead)) / 2:
                    die(number, [(accused, "vote")])
            elif move[1] == "accuses":
                accused = int(move[2])
            elif move[1] == "leaves":
                die(number, [(int(move[0]), "left")])

    living = [roles[seat] for seat in roles if seat not in dead]
    wolves = living.count("werewolf")
    evil = ["werewolf", "magician"] if "evil_magician" in options else ["werewolf"]
    winners = {}
    if wolves == 0:
        winners = {seat: "village" for seat in roles if roles[seat] not in evil}
    elif wolves >= len(living) - wolves:
        winners = {seat: "werewolf" for seat in roles if roles[seat] in evil}
    cards = {str(seat): role for seat, role in roles.items()}
    return _verdict("classic", cards, dead.values(), winners, learned) | {"finished": bool(winners)}


def _verdict(game, cards, dead, winners, learned):
    return {
        "game": game,
        "finished": True,
        "cards": cards,
        "dead": sorted(dead, key=lambda death: death["seat"]),
        "teams": sorted(set(winners.values())),
        "winners": sorted(winners),
        "learned": learned,
    }
