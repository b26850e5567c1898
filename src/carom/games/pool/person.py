"""A person's turn: the mouse, a finger or the keys place the ball, call a pocket, aim and shoot."""

import math

import pygame

from carom import Vec2
from ..shell import Game, contains
from . import panel
from .layout import BALL, FRAME, on_stage, on_table
from .match import Match
from .players import Player
from .strokes import TABLE, Stroke

# In stage units.
_FULL_PULL = 200
_LEAST_PULL = 8
_POCKET_REACH = 70
# A finger is less steady than a mouse, and hides what it is on.
_FINGER_SLACK = 24
# In seconds. A finger that stays on a pocket for this long calls it.
_LONG_PRESS = 0.7
# After fine aim, the mouse must stray this far before it takes the cue back.
_STRAY = 14
# How much slower the cue turns in fine aim.
_FINE = 15
_FINE_BY_TOUCH = 4
# Radians a second at first. It gathers speed, so that a tap is slight and a hold goes all round.
_TURN_RATE = 0.06
# In seconds. An aim that stays for this long is kept, to go back to if the mouse visits the panel.
_DWELL = 0.35
_POWER_RATE = 0.4
_TIP_RATE = 0.8
_RAISE_RATE = math.radians(40)
_TIP_KEYS = {pygame.K_a: Vec2(-1, 0), pygame.K_d: Vec2(1, 0), pygame.K_w: Vec2(0, 1), pygame.K_s: Vec2(0, -1)}
_CALL_FIRST = "First pick the pocket that the 8 will go in"


class Person(Player):
    def __init__(self, match: Match, stroke: Stroke, game: Game) -> None:
        super().__init__(match, stroke)
        self._game = game
        self._mouse = Vec2(*game.mouse)
        self._grip: Vec2 | None = None
        """Where the button went down, while the cue is being pulled."""
        self._before_pull = stroke
        self._still_for = 0.0
        """How long the button has been down in one place, or minus infinity once it has been dragged."""
        self._dial: panel.Dial | None = None
        self._settled_at: Vec2 | None = None
        self._turning = 0.0
        self._until_kept = math.inf
        self._kept_angle: float | None = None
        self.is_aim_held = False
        """After a visit to the panel, or once a finger has aimed, only a click turns the cue."""

    @property
    def is_calling(self) -> bool:
        return self.carried is None and self.match.standing.must_call and self.match.called is None

    @property
    def is_pulling(self) -> bool:
        return self._grip is not None

    @property
    def _is_fine(self) -> bool:
        return bool(self._game.held & {pygame.K_LSHIFT, pygame.K_RSHIFT})

    @property
    def _slack(self) -> float:
        return _FINGER_SLACK if self._game.is_touched else 0

    def face_mouse(self) -> None:
        """Begin a turn as if the mouse had just moved, with the ball in hand after a foul."""
        if self.match.standing.foul and not self.match.standing.is_break:
            self._pick_up()
        if contains(FRAME, self._mouse):
            self._move(self._mouse)
        self._until_kept = math.inf

    def _pick_up(self) -> None:
        self.carried = self.match.cue_ball.position
        self.is_aim_held, self._kept_angle, self._until_kept = False, None, math.inf

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._move(Vec2(*event.pos))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._move(Vec2(*event.pos))
            self._press()
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._release()
        elif event.type == pygame.WINDOWFOCUSLOST or (
            event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT
        ):
            self.let_go()
        elif event.type == pygame.MOUSEWHEEL and not self.is_pulling:
            self.stroke = self.stroke.with_power(self.stroke.power + 0.02 * event.y)
        elif event.type == pygame.KEYDOWN:
            self._type(event.key)

    def update(self, dt: float) -> None:
        held = self._game.held
        turn = (pygame.K_RIGHT in held) - (pygame.K_LEFT in held)
        push = (pygame.K_UP in held) - (pygame.K_DOWN in held)
        self._turning = self._turning + dt if turn else 0
        self._until_kept -= dt
        if self._until_kept <= 0:
            self._kept_angle = self.stroke.angle
        self._still_for += dt
        is_long_press = self._game.is_touched and self.is_pulling and self._still_for > _LONG_PRESS
        if is_long_press and self.match.standing.must_call and self._call_near(self._mouse):
            self.let_go()
        if self.carried is not None:
            self.carried = self.match.nearest_in_bounds(self.carried + Vec2(turn, -push) * (0.5 * dt))
            return
        if turn:
            rate = _TURN_RATE / 4 if self._is_fine else _TURN_RATE + min(self._turning - dt / 2, 1.2) ** 2
            self._turn(turn * rate * dt)
        if push and not self.is_pulling:
            self.stroke = self.stroke.with_power(self.stroke.power + push * _POWER_RATE * dt)
        if lift := (pygame.K_e in held) - (pygame.K_q in held):
            rate = _RAISE_RATE / 4 if self._is_fine else _RAISE_RATE
            self.stroke = self.stroke.with_elevation(self.stroke.elevation + lift * rate * dt)
        for key in held & _TIP_KEYS.keys():
            self.stroke = self.stroke.with_tip(self.stroke.tip + _TIP_KEYS[key] * (_TIP_RATE * dt))

    def let_go(self) -> None:
        if self.is_pulling:
            self.stroke = self.stroke._replace(speed=self._before_pull.speed)
        self._grip, self.pull = None, 0

    def _move(self, mouse: Vec2) -> None:
        moved, self._mouse = mouse - self._mouse, mouse
        line = mouse - on_stage(self.match.cue_ball.position)
        if self._dial:
            self.stroke = self._dial(self.stroke, mouse)
        elif self.carried is not None:
            self.carried = self.match.nearest_in_bounds(on_table(mouse))
        elif self._grip is not None:
            self._drag(self._grip - mouse, moved, max(line.length, 200))
        elif self._is_fine:
            self._turn(self.stroke.direction.cross(moved) / max(line.length, 200) / _FINE)
        elif mouse.x >= panel.LEFT and self._kept_angle is not None:
            # The way to the panel lies over the table, and has swung the cue.
            self.stroke = self.stroke._replace(angle=self._kept_angle)
        elif contains(FRAME, mouse) and line.length > BALL and self._has_strayed() and not self.is_aim_held:
            self.stroke, self._settled_at = self.stroke._replace(angle=line.angle), None
            self._until_kept = _DWELL

    def _drag(self, back: Vec2, moved: Vec2, arm: float) -> None:
        """Backward draws the cue. A finger, which cannot hover, also turns it by going sideways."""
        direction = self.stroke.direction
        if back.length > _STRAY:
            self._still_for = -math.inf
        drawn = back.dot(direction) - self._slack
        self.pull = min(drawn / _FULL_PULL, 1) if drawn >= _LEAST_PULL else 0
        speed = self.stroke.with_power(self.pull).speed if self.pull else self._before_pull.speed
        self.stroke = self.stroke._replace(speed=speed)
        is_sideways = back.length > _STRAY and abs(direction.cross(back)) > abs(direction.dot(back))
        if self._game.is_touched and is_sideways and not self.pull:
            self._turn(direction.cross(moved) / arm / _FINE_BY_TOUCH)

    def _has_strayed(self) -> bool:
        return self._settled_at is None or (self._mouse - self._settled_at).length > _STRAY

    def _turn(self, angle: float) -> None:
        self.stroke = self.stroke._replace(angle=math.remainder(self.stroke.angle + angle, math.tau))
        self._settled_at, self._kept_angle = self._mouse, self.stroke.angle

    def _press(self) -> None:
        mouse = self._mouse
        if dial := panel.dial_at(mouse):
            self._dial, self.is_aim_held = dial, self._kept_angle is not None
            self.stroke = dial(self.stroke, mouse)
        elif self.carried is not None:
            return
        elif (
            self.match.standing.in_hand
            and (mouse - on_stage(self.match.cue_ball.position)).length < 1.6 * BALL + self._slack
        ):
            self._pick_up()
        elif self.is_calling:
            if not self._call_near(mouse):
                self._game.say(_CALL_FIRST)
        else:
            self._grip, self._before_pull, self._still_for = mouse, self.stroke, 0

    def _release(self) -> None:
        if self._dial:
            self._dial = None
        elif self.carried is not None:
            self._put_down(self.carried)
        elif self.pull:
            self._shoot()
        elif self.is_pulling and self._game.is_touched:
            self.let_go()
            if self._still_for >= 0:
                self.is_aim_held, self._settled_at = False, None
                self._move(self._mouse)
            self.is_aim_held, self._kept_angle = True, self.stroke.angle
        elif self.is_pulling and self.is_aim_held:
            self.let_go()
            self.is_aim_held = False
            self._move(self._mouse)
        elif self.is_pulling:
            self.let_go()
            self._game.say("Hold the button, pull back from the aim, and let go")

    def _type(self, key: int) -> None:
        if key in (pygame.K_SPACE, pygame.K_RETURN):
            if self.carried is None:
                self._shoot()
            else:
                self._put_down(self.carried)
        elif key == pygame.K_x:
            self.stroke = self.stroke.with_tip(Vec2(0, 0)).with_elevation(0)
        elif key == pygame.K_b and self.match.standing.in_hand:
            self.let_go()
            self._pick_up()
        elif key == pygame.K_c and self.match.standing.must_call:
            called = self.match.called
            self.match.called = 0 if called is None else (called + 1) % len(TABLE.pockets)

    def _put_down(self, point: Vec2) -> None:
        if self.match.can_place(point):
            self.match.place(point)
            self.carried = None
            self._game.say("")
        else:
            self._game.say("The cue ball cannot go on top of another ball")

    def _call_near(self, mouse: Vec2) -> bool:
        for index, pocket in enumerate(TABLE.pockets):
            if (on_stage(pocket.center) - mouse).length < _POCKET_REACH:
                self.match.called = index
                self._game.say("")
                return True
        return False

    def _shoot(self) -> None:
        if self.is_calling:
            self._game.say(_CALL_FIRST)
        else:
            self.match.shoot(self.stroke)
