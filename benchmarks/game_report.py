"""Races carom against its peers and an earlier release in the game scenes, and judges speed and quality."""

import argparse
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from benchmarks import release, runs
from benchmarks.engines import PEERS, Carom
from benchmarks.game_scenes import SCENES, GameScene
from benchmarks.runs import FRAMES_A_SAMPLE, Run
from benchmarks.timing import is_within, verdict

ELASTICITIES = (0.2, 0.5, 0.8, 0.9)
NEARLY_ELASTIC = (0.99, 1)
# The peers lose most of their balls in these, so their times are no comparison.
CUPS = ("cup", "cup_hard")
# From this elasticity up, a crowd must bounce as high as the release's.
LEAST_BOUNCY = 0.5
SAMPLES_A_HALF_SECOND = 30 // FRAMES_A_SAMPLE


@dataclass(frozen=True)
class Race:
    """One scene at one elasticity."""

    scene: GameScene
    carom: Run
    peers: list[Run]
    """The faster of pymunk's two, and Box2D. It is empty if they were left out."""
    release: Run | None

    @property
    def name(self) -> str:
        return f"{self.scene.name} {self.scene.elasticity:g}"

    @property
    def peer(self) -> Run:
        return _fastest(self.peers)

    @property
    def lead(self) -> float:
        return self.peer.times.mean() / self.carom.times.mean()

    @property
    def worst_frame_ratio(self) -> float:
        return self.carom.times.max() / self.peer.times.max()

    @property
    def lead_on_release(self) -> float:
        return self.release.times.mean() / self.carom.times.mean()

    @property
    def has_heights(self) -> bool:
        return self.release is not None and self.release.heights is not None

    @property
    def height_errors(self) -> tuple[float, float]:
        """As shares of the release's mean height: over the whole run, and in the worst half second."""
        window = np.ones(SAMPLES_A_HALF_SECOND)
        ours, theirs = (np.convolve(run.heights, window, "valid") for run in (self.carom, self.release))
        return self.carom.heights.mean() / self.release.heights.mean() - 1, max(ours / theirs - 1, key=abs)


def add_options(parser: argparse._ArgumentGroup) -> None:
    """They are the arguments of `report`."""
    add = parser.add_argument
    add("--scenes", nargs="+", choices=SCENES, default=list(SCENES), metavar="SCENE", help=", ".join(SCENES))
    add("--elasticities", nargs="+", type=_elasticity, metavar="E", help="numbers, or own for a scene's own")
    add("--friction", type=float, help="in place of each scene's own")
    add("--seed", type=int, default=1)
    add("--rounds", type=_rounds, default=1, help="play this often, and take each frame's shortest time")
    add("--no-peers", dest="with_peers", action="store_false", help="leave out pymunk and Box2D")
    add("--no-release", dest="with_release", action="store_false", help=f"leave out release {release.COMMIT}")


def _elasticity(text: str) -> float | None:
    if text == "own":
        return None
    if not text.replace(".", "", 1).isdecimal() or float(text) > 1:
        raise argparse.ArgumentTypeError(f"must be own or a number from 0 to 1, got {text}")
    return float(text)


def _rounds(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 up, got {text}")
    return int(text)


def report(
    *,
    scenes: Sequence[str],
    elasticities: Sequence[float | None] | None,
    friction: float | None,
    seed: int,
    rounds: int,
    with_peers: bool,
    with_release: bool,
) -> None:
    if with_release:
        release.find()
    _print_heading(with_peers, with_release)
    races = []
    for name in scenes:
        for scene in _variants(SCENES[name], elasticities, seed):
            scene = scene if friction is None else replace(scene, friction=friction)
            races.append(_race(scene, rounds, with_peers, with_release))
            _print_row(races[-1])
    print()
    _judge_speed(races)
    _judge_quality(races)


# ---- Racing


def _variants(
    scene: GameScene, elasticities: Sequence[float | None] | None, seed: int
) -> Iterator[GameScene]:
    """Among the elasticities, None stands for the scene's own."""
    chosen = elasticities or (None, *ELASTICITIES, *(NEARLY_ELASTIC if scene.name == "pit" else ()))
    for elasticity in sorted({scene.elasticity if each is None else each for each in chosen}):
        yield scene.at(elasticity, seed)


def _race(scene: GameScene, rounds: int, with_peers: bool, with_release: bool) -> Race:
    players = [partial(runs.play, scene, kind) for kind in (Carom, *(PEERS if with_peers else ()))]
    if with_release:
        players.append(partial(release.call, "runs", "play", scene, Carom))
    turns = [[play() for play in players] for _ in range(rounds)]
    ours, *others = (_quickest(repeats) for repeats in zip(*turns, strict=True))
    released = others.pop() if with_release else None
    if with_peers:
        *pymunks, box2d = others
        others = [_fastest(pymunks), box2d]
    return Race(scene, ours, others, released)


def _quickest(repeats: Sequence[Run]) -> Run:
    """An engine does the same work in each round, so whatever is over a frame's shortest time is noise."""
    return replace(repeats[0], times=np.min([run.times for run in repeats], axis=0))


def _fastest(some: Sequence[Run]) -> Run:
    return min(some, key=lambda run: run.times.mean())


# ---- The table


def _print_heading(with_peers: bool, with_release: bool) -> None:
    print(
        "Frames are in ms of processor time: mean, worst. Overlaps are in the smaller radius: worst, typical."
    )
    if with_release:
        print("Heights are beside the release's: over the whole run, in the worst half second.")
    engines = ["carom", "pymunk", "Box2D"] if with_peers else ["carom"]
    cells = [f"{'scene, elasticity':<17}{'carom':>14}"]
    if with_peers:
        cells.append(f"{'the faster peer':>26}{'as fast':>9}{'worst/peer':>11}")
    if with_release:
        cells.append(f"{'release':>14}{'as fast':>9}{'height':>14}")
    cells.append(f"{'overlap: ' + ', '.join(engines):>{14 * len(engines)}}")
    cells.append(f"{'lost':>{5 * len(engines)}}")
    print(" |".join([*cells, " energy"]), flush=True)


def _print_row(race: Race) -> None:
    engines = [race.carom, *race.peers]
    cells = [f"{race.name:<17}{_frames(race.carom)}"]
    if race.peers:
        cells.append(
            f" {race.peer.engine[:6]:<11}{_frames(race.peer)}{race.lead:>9.2f}{race.worst_frame_ratio:>11.1f}"
        )
    if race.release:
        heights = "{:>+7.1%}{:>+7.1%}".format(*race.height_errors) if race.has_heights else ""
        cells.append(f"{_frames(race.release)}{race.lead_on_release:>9.2f}{heights:>14}")
    cells.append("".join(f"{run.worst_overlap:>8.2f}{run.typical_overlap:>6.3f}" for run in engines))
    cells.append("".join(f"{run.lost:>5}" for run in engines))
    cells.append("".join(f" {run.energy_change:+.1e}" for run in engines if run.energy_change is not None))
    print(" |".join(cells), flush=True)


def _frames(run: Run) -> str:
    return f"{run.times.mean() * 1e3:>7.2f}{run.times.max() * 1e3:>7.1f}"


# ---- The targets


def _judge_speed(races: list[Race]) -> None:
    against_peers = [race for race in races if race.peers and _is_set_against_peers(race.scene)]
    _judge(against_peers, "{:.2f} times as fast as the faster peer", lambda race: race.lead, at_least=1)
    if against_peers:
        mean = statistics.geometric_mean(race.lead for race in against_peers)
        verdict(f"{{:.2f}} times as fast, as the geometric mean of {len(against_peers)}", mean, at_least=1.5)
    _judge(
        against_peers, "a worst frame {:.1f} times the peer's", lambda race: race.worst_frame_ratio, at_most=3
    )
    cups = [race for race in races if race.release and race.scene.name in CUPS]
    pits = [race for race in races if race.release and _is_nearly_elastic_pit(race.scene)]
    for some, target in ((cups, 10), (pits, 1)):
        _judge(
            some, "{:.2f} times as fast as the release", lambda race: race.lead_on_release, at_least=target
        )


def _judge_quality(races: list[Race]) -> None:
    _judge(races, "{} balls lost", lambda race: race.carom.lost, at_most=0)
    # A peer that has lost its balls has none left to overlap.
    kept = [race for race in races if race.peers and race.scene.name not in CUPS]
    for measure in ("worst", "typical"):
        share = partial(_share_of_peers_overlap, f"{measure}_overlap")
        _judge(kept, f"a {measure} overlap {{:.2f}} times the better peer's", share, at_most=0.5)
    bouncy = [race for race in races if race.has_heights and race.scene.elasticity >= LEAST_BOUNCY]
    claim = "a mean height {:.3f} off the release's"
    _judge(bouncy, f"{claim} over the run", lambda race: abs(race.height_errors[0]), at_most=0.1)
    _judge(bouncy, f"{claim} for half a second", lambda race: abs(race.height_errors[1]), at_most=0.1)
    elastic = [race for race in races if race.carom.energy_change is not None]
    _judge(elastic, "energy changed by {:.1e}", lambda race: abs(race.carom.energy_change), at_most=0.01)


def _is_set_against_peers(scene: GameScene) -> bool:
    is_covered = scene.elasticity <= max(ELASTICITIES) or scene.elasticity == SCENES[scene.name].elasticity
    return is_covered and scene.name not in CUPS


def _is_nearly_elastic_pit(scene: GameScene) -> bool:
    return scene.name == "pit" and scene.elasticity > max(ELASTICITIES)


def _share_of_peers_overlap(measure: str, race: Race) -> float:
    least = min(getattr(peer, measure) for peer in race.peers)
    return getattr(race.carom, measure) / max(least, np.finfo(float).eps)


def _judge(races: list[Race], claim: str, measure: Callable[[Race], float], **target: float) -> None:
    """Give the verdict on the worst of the races, and name all that miss the target."""
    if not races:
        return
    ranked = sorted(races, key=measure, reverse="at_most" in target)
    if missed := [race.name for race in ranked if not is_within(measure(race), **target)]:
        print(f"  {len(missed)} of {len(races)} miss: {', '.join(missed)}")
    verdict(f"at worst, in {ranked[0].name}: {claim}", measure(ranked[0]), **target)
