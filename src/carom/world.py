"""`World`, which holds things and steps them through time.

The physics is in the kernel, which `_engine` leads to. This class checks what users pass, and keeps its own
lists of things in step with the kernel's. Its settings, arrays and queries are in _core/.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import IO, TYPE_CHECKING, Any, Self, TypeVar

from carom._core import bulk, checks, copies, snapshots
from carom._core.checks import Floats, shown
from carom._core.misspellings import SpellChecked
from carom._core.options import Overridable
from carom._core.queries import Queries
from carom._core.snapshots import Snapshot
from carom.ball import Ball
from carom.cloth import Cloth
from carom.events import Events
from carom.fields import Radial, Zone
from carom.links import Link
from carom.obstacle import Obstacle
from carom.thing import Collider, Thing, layer_code, one_or_several, send_ignores
from carom.vec import Numbers, Points, Vec2

if TYPE_CHECKING:
    from carom.prediction import Path, Trace

Added = TypeVar("Added", bound=Thing)

_Scenery = tuple[tuple[Obstacle, ...], tuple[Radial | Zone, ...], tuple[Link, ...]]
_NOTHING = ()
_NO_EVENTS = Events(b"", [], 0.0)


class World(Queries, SpellChecked):
    """Balls, obstacles, links and fields, in any one unit of length.

    `tick` and `substeps` belong to the world's own clock, and have nothing to do with the `dt` of `step`.
    More substeps make piles stiffer and slower. `threads` never changes a result.

    >>> world = World(gravity=(0, 980))
    >>> ball = world.add(Ball((0, 0), radius=10))
    >>> events = world.step(0.5)
    >>> round(ball.position.y, 6)
    122.5
    """

    _scenery: _Scenery | None

    def __init__(
        self,
        *,
        gravity: Numbers = (0, 0),
        air_velocity: Numbers = (0, 0),
        cloth: Cloth | None = None,
        tick: float = 1 / 60,
        substeps: int | None = None,
        sleep: bool = True,
        threads: int | None = None,
    ) -> None:
        super().__init__(tick, substeps)
        self._next_id = 0
        self._balls = {}
        self._others = {}
        self._ball_list = self._handles = self._scenery = None
        self._keepers = snapshots.Keepers()
        self.gravity = gravity
        self.air_velocity = air_velocity
        self.cloth = cloth
        self.sleep = sleep
        self.threads = threads

    def __repr__(self) -> str:
        return f"<World at {self.time:g} s: {len(self._balls)} balls, {len(self.obstacles)} obstacles>"

    def _repr_svg_(self) -> str:
        """Jupyter shows a world as this picture."""
        from carom.recording._svg import picture_of

        return picture_of(self)

    # ---- Things

    def add(self, thing: Added) -> Added:
        """Add a ball, an obstacle, a link or a field, and return it."""
        _check_thing(thing)
        if thing._world is not None:
            where = "this world" if thing._world is self else "another world; remove it from that one first"
            raise ValueError(f"{thing!r} is already in {where}")
        thing._add_to_kernel(self, self._next_id)
        self._register(thing)
        return thing

    def add_balls(self, positions: Points | Floats, radius: Any, **options: Any) -> tuple[Ball, ...]:
        """Add many balls at once. `radius` and each option of `Ball` is one value, or one for each ball."""
        balls, rows = bulk.make_balls(positions, {"radius": radius} | options)
        if not balls:
            return ()
        layer = balls[0]._layer
        rules = sum(len(ball._ignores) for ball in balls)
        first_id = self._next_id
        handles = self._engine.add_balls(*rows, balls, first_id, layer_code(layer), rules)
        try:
            for ball, handle in zip(balls, handles, strict=True):
                ball._handle = handle
                if ball._layer != layer:
                    self._engine.set_layers(handle, layer_code(ball._layer), [], True)
                if ball._ignores:
                    send_ignores(ball, self)
            for ball in balls:
                self._register(ball)
        except BaseException:
            self._undo_add_balls(handles, first_id)
            raise
        return tuple(balls)

    def _undo_add_balls(self, handles: list[int], first_id: int) -> None:
        """After Ctrl-C or a lack of memory: the kernel must keep no ball that the world does not list."""
        for ball_id, handle in enumerate(handles, first_id):
            self._balls.pop(ball_id, None)
            self._engine.remove(handle)
            self._engine.forget(handle)
        self._next_id = first_id

    def _register(self, thing: Thing) -> None:
        thing._world = self
        thing._id = thing_id = self._next_id
        self._next_id += 1
        if isinstance(thing, Ball):
            self._balls[thing_id] = thing
            if self._ball_list is not None or self._handles is not None:  # To read is quicker than to set.
                self._ball_list = self._handles = None
        else:
            self._keepers.keep(thing_id, None)
            self._others[thing_id] = thing
            self._scenery = None

    def remove(self, thing: Thing) -> None:
        """Take a thing out. It keeps its last state, and its links go with it.

        Removing one that is already gone does nothing.
        """
        _check_thing(thing)
        if thing._world is not self:
            thing = self._counterpart_of(thing)
        if thing._world is None:
            return
        if thing._world is not self:
            raise ValueError(f"{thing!r} is in another world")
        thing._remove_from_kernel(self)
        self._forget(thing)
        for link in self._engine.take_removed():
            self._forget(link)

    def _counterpart_of(self, thing: Added) -> Added:
        """The thing itself or, if it is a template that was never added, the copy of it in this world."""
        matches: Iterable[Any] = filter(thing._refers_to, self.obstacles) if thing._id < 0 else ()
        return next(iter(matches), thing)

    def _forget(self, thing: Thing) -> None:
        thing._note_change()
        thing._keep_last_state(self)
        thing._world = None
        if isinstance(thing, Ball):
            del self._balls[thing._id]
            self._ball_list = self._handles = None
        else:
            del self._others[thing._id]
            self._scenery = None

    def __contains__(self, thing: object) -> bool:
        return isinstance(thing, Thing) and thing._world is self

    def __iter__(self) -> Iterator[Thing]:
        """Every thing, in the order added."""
        return iter([thing for _, thing in sorted((self._balls | self._others).items())])

    def __getitem__(self, thing_id: int) -> Any:
        """The thing with this id."""
        for things in (self._balls, self._others):
            if thing_id in things:
                return things[thing_id]
        raise KeyError(f"nothing in this world has the id {shown(thing_id)}")

    @property
    def obstacles(self) -> tuple[Obstacle, ...]:
        """In the order added."""
        return self._sorted_scenery()[0]

    @property
    def fields(self) -> tuple[Radial | Zone, ...]:
        """In the order added."""
        return self._sorted_scenery()[1]

    @Overridable
    def links(self) -> tuple[Link, ...]:
        """In the order added."""
        return self._sorted_scenery()[2]

    def _sorted_scenery(self) -> _Scenery:
        if self._scenery is None:
            # Restoring a snapshot can leave `_others` out of order.
            things = [self._others[thing_id] for thing_id in sorted(self._others)]
            self._scenery = (
                tuple(thing for thing in things if isinstance(thing, Obstacle)),
                tuple(thing for thing in things if isinstance(thing, Radial | Zone)),
                tuple(thing for thing in things if isinstance(thing, Link)),
            )
        return self._scenery

    # ---- Time

    def step(self, dt: float, *, until: Thing | Iterable[Thing] = _NOTHING) -> Events:
        """Advance by exactly `dt` seconds. How time is sliced into steps never changes what happens.

        With `until`, a thing or several, it stops just after the first event that involves one of them.
        `Events.remaining` is then the time that was not used. A thing that has been removed is passed over,
        but one that was never added is an error.
        """
        if type(dt) is not float or not 0 <= dt <= checks.LARGEST:
            dt = checks.not_negative("dt", dt)
        return self._run(dt, () if until is _NOTHING else self._handles_to_watch(until), False)

    def run_until_rest(self, max_time: float = 60) -> Events:
        """Step until `at_rest`, or for `max_time` seconds."""
        return self._run(checks.not_negative_or_inf("max_time", max_time), (), True)

    def _handles_to_watch(self, until: Any) -> tuple[int, ...]:
        handles = []
        for named in one_or_several("until", until):
            if not isinstance(named, Collider | Link):
                raise TypeError(f"until must hold balls, obstacles or links, got {shown(named)}")
            thing = named if named._world is self else self._counterpart_of(named)
            if thing._world is self:
                handles.append(thing._handle)
            elif thing._world is not None:
                raise ValueError(f"until names {thing!r}, which is in another world")
            elif thing._id < 0:
                raise ValueError(f"until names {thing!r}, which has not been added to this world")
        return tuple(handles)

    def _run(self, duration: float, watched: tuple[int, ...], until_rest: bool) -> Events:
        engine = self._engine
        try:
            remaining = engine.step(duration, watched, until_rest, self._most_threads)
        finally:
            # This is needed after Ctrl-C too. The events are then returned by the next step.
            for thing in engine.take_removed():
                self._forget(thing)
        records, things = engine.take_events()
        return Events(records, things, remaining) if things or remaining else _NO_EVENTS

    @property
    def time(self) -> float:
        """The seconds that have been stepped."""
        return self._engine.time()

    @property
    def at_rest(self) -> bool:
        """Whether every ball is at rest, and no obstacle is sliding or in the middle of a `move_to`."""
        return self._engine.at_rest()

    @property
    def energy(self) -> float:
        """The balls' kinetic energy, plus gravity's potential, which is zero at the origin."""
        return self._engine.energy()

    def checksum(self) -> str:
        """Sixteen hex digits that are equal for equal states, on any platform, within one release.

        Peers in a lockstep game compare it to notice that they have drifted apart. It covers the time, the
        settings and every thing, but not names, colours or your own attributes. Nothing is changed.

        >>> world = World()
        >>> world.checksum() == world.copy().checksum() != World(gravity=(0, 1)).checksum()
        True
        """
        return f"{self._engine.checksum(self._next_id):016x}"

    # ---- Copies

    def copy(self) -> Self:
        """A world that goes on exactly as this one would. Your own attributes are copied shallowly."""
        return copies.copy_world(self)

    __copy__ = copy

    def snapshot(self) -> Snapshot:
        """This moment, for `restore`."""
        return Snapshot(self)

    def restore(self, snapshot: Snapshot) -> None:
        """Go back, or forward, to a snapshot of this world. Your own attributes are left alone.

        Things that have been removed since come back as the same objects, and later ones are dropped.
        """
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"snapshot must come from World.snapshot, got {shown(snapshot)}")
        if snapshot._world is not self:
            raise ValueError("snapshot is of another world; a copy takes snapshots of its own")
        snapshots.restore(self, snapshot)

    # ---- Files and looking ahead. They are built on this module, so they are imported late.

    def save(
        self,
        file: str | os.PathLike[str] | IO[bytes] | None = None,
        *,
        attributes: Iterable[str] = (),
        path: str | os.PathLike[str] | None = None,
    ) -> None:
        """Write the whole world to a `.carom` file, which `carom.load` opens in this or any later release.

        `file` is a path or a binary file, and `path` is another name for it. It is written whole or not at
        all. Of your own attributes, on the things and on the world, those named in `attributes` are kept.
        """
        from carom.files.saved.world import save

        save(self, file, path, attributes)

    def predict(
        self, ball: Ball, duration: float, *, max_hits: int | None = None, interval: float = 1 / 60
    ) -> Path:
        """Where a ball will go, found by flying it in a copy. It may be in this world or not yet added.

        The path has a point each `interval` and at each hit. It ends early if the ball is removed, or at
        its hit number `max_hits`. Nothing is changed.
        """
        from carom.prediction._paths import predict

        return predict(self, ball, duration, max_hits, interval)

    def trace(self, times: Iterable[float] | Floats) -> Trace:
        """Where every ball will be at each of these `times`, found by flying a copy. Nothing is changed.

        They are times on the world's clock, as those of events are, in order and from `time` on.
        """
        from carom.prediction._traces import trace

        return trace(self, times)

    def aim(
        self,
        ball: Ball,
        target: Numbers | Ball | Obstacle,
        *,
        speed: float | None = None,
        angle: float | None = None,
        bounces: int = 0,
        max_time: float = 10,
        duration: float | None = None,
    ) -> list[Vec2]:
        """The launch velocities, at this `speed` or this `angle`, that reach a target. Quickest first.

        Each takes the ball's centre through the point `target`, to within 1% of its radius, or hits the
        thing `target`, after exactly `bounces` other hits. Each has been flown in a copy. Nothing is changed.

        In place of `speed` or `angle`, give a `duration` for the launches that arrive after just that time.
        The slowest is then first, and `max_time` does not apply.
        """
        from carom.prediction._aim import aim

        return aim(self, ball, target, speed, angle, duration, bounces, max_time)


def check_world(world: object) -> None:
    if not isinstance(world, World):
        raise TypeError(f"world must be a carom.World, got {shown(world)}")


def _check_thing(thing: object) -> None:
    if not isinstance(thing, Thing):
        raise TypeError(f"thing must be a ball, an obstacle, a link or a field, got {shown(thing)}")
    if not hasattr(thing, "_world"):
        raise TypeError(f"{type(thing).__name__}.__init__ must call super().__init__")
