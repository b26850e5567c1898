"""`Ball`, the only kind of thing that forces move, and the declarations of its options.

An option is declared here, is named again in the signature of `__init__` for the sake of editors and type
checkers, and has a field of the same name in the kernel's `BallOptions`. A test holds the three together.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

from carom._core import checks
from carom._core.options import Flag, Number, Optional, Vector
from carom._kernel import layouts
from carom._kernel.maths import log
from carom.thing import Collider, Color, Ignores, Thing, layer_code, send_ignores
from carom.vec import Numbers, Vec2

if TYPE_CHECKING:
    from carom.obstacle import Obstacle
    from carom.world import World


# The cosine of about a degree. Two contacts with one obstacle whose normals are this close count as one.
_SAME_WAY = 0.9999


@dataclass(frozen=True, slots=True)
class Contact:
    """Something that a ball rests against. `normal` points from `other` toward the ball."""

    other: Ball | Obstacle
    point: Vec2
    normal: Vec2
    force: float = field(default=0.0, compare=False)
    """With which they press on each other, along the normal."""


class _Sensor(Flag):
    """Drawing reads it in every frame only once some ball's has been set in a world, as few games do."""

    has_been_switched = False

    def __set__(self, thing: Thing, value: bool) -> None:
        super().__set__(thing, value)
        self.has_been_switched |= thing._world is not None


class Ball(Collider):
    """A ball. Each option is also an attribute, which can be read and set between steps.

    >>> ball = Ball((100, 100), radius=12, velocity=(300, 400))
    >>> ball.speed
    500.0
    """

    __slots__ = ()
    _layout, _width = layouts()[0]

    position = Vector()
    """Its centre. Setting it moves the ball at once, past anything between, and keeps its velocity."""
    radius = Number(checks.positive)
    """Setting it does not change the mass. Any overlap that results is pushed apart gently."""
    velocity = Vector((0, 0))
    """How far it moves in a second, along x and y."""
    mass = Number(checks.positive, 1)
    """Its mass, in any one unit. It does not depend on the radius."""
    elasticity = Number(checks.fraction, 0.8)
    """The speed of a rebound divided by the speed of approach. Two balls use the smaller of their values."""
    friction = Number(checks.not_negative, 0)
    """Coulomb friction at contacts, which turns sliding into spin. Two balls use the smaller value."""
    angle = Number(checks.finite, 0)
    """How far it has turned, in radians from +x toward +y."""
    angular_velocity = Number(checks.finite, 0)
    """Its spin, in radians a second. On cloth, this is side spin."""
    inertia = Number(checks.positive_or_inf, 0.4)
    """Its moment of inertia over m r²: 0.4 for a solid ball, 0.5 for a disc, `inf` for a driven wheel."""
    rolling_resistance = Number(checks.not_negative, 0)
    """Rolling on an obstacle slows at this fraction of the acceleration that presses the two together."""
    acceleration = Vector((0, 0))
    """It is added to gravity until you change it. Use it for thrust, or for the arrow keys."""
    gravity_scale = Number(checks.finite, 1)
    """The world's gravity is multiplied by this."""
    linear_drag = Number(checks.not_negative, 0)
    """Drag in proportion to speed through the air: k in a = -k (v - air), in 1/s."""
    quadratic_drag = Number(checks.not_negative, 0)
    """Drag in proportion to the square of that speed: k in a = -k |v - air| (v - air), in 1/length."""
    deceleration = Number(checks.not_negative, 0)
    """Friction with a floor seen from above. It slows at this rate, and stays still until pushed harder."""
    roll = Vector((0, 0))
    """On cloth, the velocity at which its spin would roll it: 0 for none, v for topspin, -v for backspin."""
    lifetime = Optional(float, checks.not_negative_or_inf, absent=math.inf)
    """It is removed after this many seconds in the world."""
    breaks_after = Optional(int, checks.count, absent=math.inf)
    """It is removed after this many hits. The last hit still has its effect."""
    sensor = _Sensor(False)
    """Other balls pass through it, with an `Enter` and a `Leave`. It still bounces off obstacles."""
    speed_limit = Optional(float, checks.not_negative_or_inf, absent=math.inf)
    """It is never seen to go faster than this."""
    magnus = Number(checks.finite, 0)
    """Swerve: k in a = k spin x (v - air). Positive spin bends it from +x toward +y."""
    spin_drag = Number(checks.not_negative, 0)
    """The rate at which its spin decays, in 1/s."""

    def __init__(
        self,
        position: Numbers,
        radius: float,
        *,
        velocity: Numbers = (0, 0),
        mass: float = 1,
        elasticity: float = 0.8,
        friction: float = 0,
        angle: float = 0,
        angular_velocity: float = 0,
        inertia: float = 0.4,
        rolling_resistance: float = 0,
        acceleration: Numbers = (0, 0),
        gravity_scale: float = 1,
        linear_drag: float = 0,
        quadratic_drag: float = 0,
        deceleration: float = 0,
        roll: Numbers = (0, 0),
        lifetime: float | None = None,
        breaks_after: int | None = None,
        sensor: bool = False,
        speed_limit: float | None = None,
        magnus: float = 0,
        spin_drag: float = 0,
        layer: str = "default",
        ignores: Ignores = (),
        name: str | None = None,
        color: Color = None,
    ) -> None:
        super().__init__(layer=layer, ignores=ignores, name=name, color=color)
        self._apply_options(locals())

    @property
    def age(self) -> float:
        """The seconds that have passed in the world since it was added."""
        return self._read(self._layout["age"])

    @property
    def speed(self) -> float:
        """The length of its velocity."""
        return self.velocity.length

    @property
    def kinetic_energy(self) -> float:
        """The energy of its motion and its spin. Spin does not count if `inertia` is infinite."""
        rim = self.angular_velocity * self.radius
        rims = rim * rim + self.roll.dot(self.roll)
        spin = self.inertia * rims if self.inertia < math.inf else 0
        return 0.5 * self.mass * (self.velocity.dot(self.velocity) + spin)

    @property
    def at_rest(self) -> bool:
        """Whether it has settled, or has no velocity and nothing to give it any."""
        return self.speed == 0 if self._world is None else self._world._engine.is_resting(self._handle)

    @property
    def contacts(self) -> tuple[Contact, ...]:
        """What it rests against."""
        if self._world is None:
            return ()
        contacts: list[Contact] = []
        for other, point, normal, force in self._world._contacts_of(self):
            # Where two pieces of one obstacle meet, both can touch the ball at the same place.
            for index, known in enumerate(contacts):
                if other is known.other and known.normal.dot(normal) > _SAME_WAY:
                    contacts[index] = replace(known, force=known.force + force)
                    break
            else:
                contacts.append(Contact(other, point, normal, force))
        return tuple(sorted(contacts, key=lambda contact: contact.other.id))

    def apply_impulse(self, impulse: Numbers, point: Numbers | None = None) -> None:
        """Change its momentum at once. An impulse at a `point` of the world off its centre also spins it."""
        push = checks.vector("impulse", impulse) / self.mass
        arm = Vec2(0, 0) if point is None else checks.vector("point", point) - self.position
        spin = self.angular_velocity + arm.cross(push) / (self.inertia * self.radius * self.radius)
        checks.finite("the spin from this impulse", spin)
        self.velocity = checks.vector("the velocity from this impulse", self.velocity + push)
        if point is not None:
            self.angular_velocity = spin

    def _repr_arguments(self) -> str:
        x, y = self.position
        return f"({x:g}, {y:g}), radius={self.radius:g}"

    def _note_change(self) -> None:
        """A snapshot keeps every ball's slots from the start."""

    def _add_to_kernel(self, world: World, thing_id: int) -> None:
        self._handle = world._engine.add_one_ball(
            self._row, self, thing_id, layer_code(self._layer), len(self._ignores)
        )
        if self._tag or self._ignores:
            send_ignores(self, world)

    @classmethod
    def _from_saved(cls, saved: Mapping[str, Any]) -> Self:
        # The numbers of all the balls are saved together, and files/saved/balls.py fills them in.
        return cls.__new__(cls)


# These numbers of the row are saved as the options are, but users cannot set them.
Number(checks.finite, 0).declare(Ball, "age")
Number(checks.tally, 0).declare(Ball, "hit_count")
Number(checks.fraction, 0).declare(Ball, "friction_loss")
Number(checks.not_negative, 0).declare(Ball, "friction_fade")


def drag_from_factor(factor: float, fps: float = 60) -> float:
    """The `linear_drag` that equals multiplying the velocity by `factor` each frame, `fps` times a second.

    >>> round(drag_from_factor(0.99), 3)
    0.603
    """
    factor = checks.Range("above 0 and at most 1", checks.SMALLEST, 1)("factor", factor)
    return abs(log(factor)) * checks.positive("fps", fps)
