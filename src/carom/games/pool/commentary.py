"""Words the two lines above the table, which say what has happened and what to do next."""

from .match import Match
from .person import Person
from .players import Player
from .rules import CUE, SOLIDS, Foul, Standing

YOU = "You"


def news(match: Match, names: list[str]) -> str:
    standing = match.standing
    name = names[standing.player]
    if match.is_replay:
        return "Slow replay"
    if standing.ending:
        return verdict(match, names)[0]
    if standing.is_practice:
        return f"Practice: shot {len(match.turns) + (not match.is_rolling)}"
    if match.is_rolling:
        return _does(name, "break" if standing.is_break else "shoot")
    if standing.foul is Foul.WEAK_BREAK:
        return "Weak break: pot a ball or send four to a cushion"
    decider = standing.rules.decider
    spotted = f"The {decider} is spotted" if match.turns and decider in match.turns[-1].shot.potted else ""
    if standing.foul:
        return f"Foul: {standing.foul.value}{spotted and '. '}{spotted}"
    if standing.is_break or not match.turns:
        return f"{_whose(name)} {'break' if standing.is_break else 'shot'}"
    last = match.turns[-1]
    potted = [number for number in last.shot.potted if number != CUE]
    if spotted:
        return f"{spotted}. {_whose(name)} shot"
    if standing.group(standing.player) != last.before.standing.group(standing.player):
        return f"{_does(name, 'take')} {'solids' if standing.group(standing.player) == SOLIDS else 'stripes'}"
    if standing.player == last.before.standing.player:
        return f"{_does(name, 'pot')} the {_listed(potted)}"
    return f"{_whose(name)} shot"


def prompt(match: Match, player: Player, names: list[str]) -> str:
    standing = match.standing
    name = names[standing.player]
    if match.is_replay:
        return "Click or press Space to skip"
    if match.is_rolling:
        return "Hold F to hurry"
    if standing.ending:
        return "N starts a new game"
    if not isinstance(player, Person):
        if standing.in_hand and not standing.is_break:
            return f"Ball in hand for {name}"
        return "Lining up" if player.has_aimed else "Thinking"
    if player.carried is not None and standing.is_break:
        return "Put the cue ball down behind the line"
    if player.carried is not None:
        return f"Ball in hand{'' if name == YOU else f' for {name}'}: click to put it down"
    if player.is_calling:
        return "Click a pocket to call it for the 8"
    if player.is_pulling:
        return "Pull back and let go to shoot. Right-click cancels"
    if player.is_aim_held:
        return "Aim held. Pull back to shoot, or click to aim again"
    if standing.must_call:
        return "Pot the 8 in the ringed pocket. C calls another"
    return _how_to_shoot(standing, "Aim, hold the button and pull back")


def touch_prompt(match: Match, player: Player, names: list[str]) -> str:
    """As `prompt`, for someone who has no keys."""
    standing = match.standing
    if not match.is_ready:
        return "Tap to skip" if match.is_replay else ""
    if not isinstance(player, Person):
        return prompt(match, player, names)
    if player.carried is not None:
        return "Drag the cue ball to where you want it"
    if player.is_calling:
        return "Tap a pocket to call it for the 8"
    if player.pull:
        return "Let go to shoot, or slide forward to cancel"
    if standing.must_call:
        return "Pot the 8 in the ringed pocket. Hold another to call it"
    return _how_to_shoot(standing, "Tap to aim, then pull back")


def _how_to_shoot(standing: Standing, how: str) -> str:
    """In two sentences at most. The footer also says how to shoot, so that is the first to give way."""
    moving = "Drag the cue ball to move it" if standing.in_hand else ""
    if not standing.next_ball:
        return f"{how}. {moving}" if moving else how
    second = "A third foul loses the game" if standing.is_on_last_foul else moving or how
    return f"Hit the {standing.next_ball} first. {second}"


def warning(standing: Standing, names: list[str]) -> str:
    """To a player whose next foul would lose."""
    name = names[standing.player]
    return f"{name} {'are' if name == YOU else 'is'} on two fouls. A third in a row loses the game"


def verdict(match: Match, names: list[str]) -> tuple[str, str]:
    """Of a game that is over: who won, and why."""
    standing = match.standing
    assert standing.ending and standing.winner is not None
    if standing.is_practice:
        return "Table cleared", f"Shots taken: {len(match.turns)}"
    why = f"{names[standing.player]} {standing.ending.value}"
    foul = f": {standing.foul.value}" if standing.foul else ""
    return _does(names[standing.winner], "win"), f"{why}{foul}."


def _does(name: str, verb: str) -> str:
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"


def _whose(name: str) -> str:
    return "Your" if name == YOU else f"{name}'s"


def _listed(numbers: list[int]) -> str:
    *others, last = map(str, numbers)
    return f"{', '.join(others)} and {last}" if others else last
