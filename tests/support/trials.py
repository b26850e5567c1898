"""Turns a seed into a trial, which is one random world and the checks that it must pass."""

import random

from support import harsh_worlds, level_worlds, linked_worlds, mirrors
from support.promises import check_copies, check_run
from support.random_worlds import Maker, random_world


def passive(seed, rng):
    world = random_world(seed, driven=False)
    check_run(world, rng, seconds=rng.choice([0.2, 0.2, 2]), steps=8, passive=True)
    check_copies(world, rng, ticks=3)


def edited(seed, rng):
    world = random_world(seed, driven=True)
    check_run(world, rng, seconds=rng.choice([0.2, 0.2, 1]), steps=10, edits=True)
    check_copies(world, rng, ticks=3)


def harsh(build, seconds, **options):
    def trial(seed, rng):
        world = build(Maker.anywhere(random.Random(seed)))
        check_run(world, rng, seconds=seconds, steps=6, **options)
        check_copies(world, rng, ticks=1)

    return trial


def settles(build, **options):
    def trial(seed, rng):
        world = build(Maker.anywhere(random.Random(seed)))
        check_run(world, rng, seconds=0.4, steps=6, **options).settle()

    return trial


def mirror(seed, _):
    world = linked_worlds.unlinked(Maker.anywhere(random.Random(seed)))
    mirrors.check_mirror(world, mirrors.mirrored(world))


def _driven(make):
    return random_world(make.rng.random(), driven=True)


# Each kind of trial, and its weight in the choice of one.
KINDS = {
    "passive": (passive, 280),
    "edited": (edited, 330),
    "hanging": (harsh(linked_worlds.hanging, 0.6, passive=True), 125),
    "tangled": (harsh(linked_worlds.tangled, 0.5, edits=True), 125),
    "settling": (settles(_driven, edits=True), 80),
    "settling_links": (settles(linked_worlds.hanging), 30),
    "settling_levels": (settles(level_worlds.tiled_map, edits=True), 20),
    "mirror": (mirror, 100),
    "drawing": (harsh(level_worlds.drawing, 0.5, passive=True), 40),
    "tiled_map": (harsh(level_worlds.tiled_map, 0.5, passive=True), 40),
    "bullets": (harsh(harsh_worlds.bullets, 0.05, passive=True), 120),
    "pixel_cage": (harsh(harsh_worlds.pixel_cage, 0.3, passive=True), 40),
    "far_away": (harsh(harsh_worlds.far_away, 0.5), 40),
    "crusher": (harsh(harsh_worlds.crusher, 0.4), 120),
    "boulders_and_dust": (harsh(harsh_worlds.boulders_and_dust, 0.5, passive=True), 120),
    "anvils_and_feathers": (harsh(harsh_worlds.anvils_and_feathers, 0.5, passive=True), 120),
    "wedge": (harsh(harsh_worlds.wedge, 0.5, passive=True), 120),
    "scribble": (harsh(harsh_worlds.scribble, 0.5, passive=True), 100),
    "one_spot": (harsh(harsh_worlds.one_spot, 0.2), 60),
    "small_box": (harsh(harsh_worlds.small_box, 0.3), 100),
    "drum": (harsh(harsh_worlds.drum, 0.2), 55),
    "throng": (harsh(harsh_worlds.throng, 0.6, passive=True), 90),
    "stirred_throng": (harsh(harsh_worlds.stirred_throng, 0.6, edits=True), 50),
    "crowd": (harsh(harsh_worlds.crowd, 0.2, passive=True), 2),
    "edited_crowd": (harsh(harsh_worlds.crowd, 0.2, edits=True), 2),
    "an_hour": (harsh(harsh_worlds.long_lived, 3600, passive=True), 1),
}


def kind_of(seed):
    return random.Random(f"kind {seed}").choices(list(KINDS), [share for _, share in KINDS.values()])[0]


def run_trial(kind, seed):
    KINDS[kind][0](seed, random.Random(f"steps {seed}"))
