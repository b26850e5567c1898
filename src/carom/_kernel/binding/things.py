"""`ThingTable`, the part of an `Engine` through which Python adds, reads, changes and removes things.

Python names each thing by a handle, which is a small integer. A thing's options cross as a row of doubles,
laid out like `BallSpec` and its kin in model/. Callers have already checked every value.
"""

from __future__ import annotations

import cython
from cython import address, bint, cast, declare, double, p_char, p_double, sizeof, void
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.libc.math import NAN

from carom._kernel.binding.handles import HandleTable, pad_list
from carom._kernel.binding.plain_values import doubles_in
from carom._kernel.broadphase.groups import join_group
from carom._kernel.broadphase.layers import add_rule, forget_rules
from carom._kernel.clock import later, present, time_of
from carom._kernel.contacts.sleep import is_at_rest
from carom._kernel.edits.balls import (
    add_ball,
    differs,
    read_ball,
    read_motion,
    read_numbers,
    refit_all,
    write_ball,
)
from carom._kernel.edits.links import add_link, reserve_link, write_link
from carom._kernel.edits.obstacles import (
    add_parts,
    begin_obstacle,
    claim_to_clear,
    claim_to_move,
    claim_to_write,
    clear_obstacle,
    disturb_touching,
    finish_obstacle,
    move_obstacle_to,
    read_obstacle,
    reattach_contacts,
    reserve_obstacle,
    write_obstacle,
)
from carom._kernel.edits.radials import add_radial, remove_radial, write_radial
from carom._kernel.edits.relayering import review_layers
from carom._kernel.events.journal import keep_room_for_events
from carom._kernel.events.removals import remove_ball, remove_obstacle
from carom._kernel.forces.refits import note_fits
from carom._kernel.links.ties import remove_link
from carom._kernel.model.balls import BallSpec, BallValues
from carom._kernel.model.basics import (
    BALL,
    LINK,
    NONE,
    OBSTACLE,
    RADIAL,
    Index,
    Int64,
    handle_for,
    kind_of,
    number_of,
)
from carom._kernel.model.links import LinkSpec, LinkValues
from carom._kernel.model.memory import claim, reserve
from carom._kernel.model.obstacles import ZONE, ObstacleSpec, ObstacleValues, RadialSpec, RadialValues
from carom._kernel.model.scenery import claim_thing
from carom._kernel.model.state import (
    ball_named,
    ball_thing,
    is_in_world,
    link_named,
    obstacle_named,
    radial_named,
    thing_named,
    traits_of,
)
from carom._kernel.model.tolerances import LOOK_AHEAD
from carom._kernel.serialize.relations import list_relations, restore_relations
from carom._kernel.step import interrupt
from carom._kernel.support.hardware import prefetch
from carom._kernel.support.vectors import vec


@cython.cclass
class ThingTable(HandleTable):
    def holds(self, handle: Index) -> bool:
        return is_in_world(self._open(), handle)

    def ball_handle(self, ball: object) -> int | None:
        for number in range(len(self._balls)):
            if self._balls[number] is ball:
                return handle_for(BALL, number)
        return None

    def identify(self, handle: Index) -> tuple:
        """The id that the kernel has for a thing, and its shapes, or a link's ends."""
        state = self._open()
        if kind_of(handle) == LINK:
            return thing_named(state, handle).id, [
                (link_named(state, handle).ball, link_named(state, handle).other)
            ]
        if kind_of(handle) == RADIAL:
            return thing_named(state, handle).id, [()]
        if kind_of(handle) == BALL:
            return thing_named(state, handle).id, []
        obstacle = obstacle_named(state, handle)
        return obstacle.identity.id, self._shapes[
            obstacle.first_part : obstacle.first_part + obstacle.part_count
        ]

    def add_one_ball(
        self, row: object, thing: object, thing_id: Int64, layer: Int64, rules: Int64 = 0
    ) -> int:
        """Returns its handle."""
        self._reserve_balls(1, rules)
        return self._keep_ball(cast(BallValues, doubles_in(row)), thing, thing_id, layer)

    def add_balls(
        self,
        row: double[::1],
        offsets: cython.int[::1],
        values: double[:, ::1],
        things: list,
        first_id: Int64,
        layer: Int64,
        rules: Int64 = 0,
    ) -> list:
        """They share the row, but that each has its own values at these offsets. Returns their handles."""
        self._reserve_balls(len(things), rules)
        spec = cast(BallValues, address(row[0]))[0]
        handles = [self._coming_handle(index) for index in range(len(things))]
        for index in range(len(things)):
            for column in range(offsets.shape[0]):
                cast(p_double, address(spec))[offsets[column]] = values[index, column]
            self._keep_ball(address(spec), things[index], first_id + index, layer)
        return handles

    @cython.cfunc
    def _keep_ball(self, spec: BallValues, thing: object, thing_id: Int64, layer: Int64) -> Index:
        handle = ball_thing(self._state, add_ball(self._state, spec, thing_id, layer)).handle
        self._keep(handle, thing)
        return handle

    def add_obstacle(
        self, row: object, shapes: list, thing: object, thing_id: Int64, layer: Int64, rules: Int64 = 0
    ) -> int:
        """Returns its handle."""
        state = self._edit()
        spec = cast(ObstacleValues, doubles_in(row))
        self._claim_lists()
        reserve_obstacle(state, spec, len(shapes))
        self._reserve_rules(rules)
        pad_list(self._obstacles, state.obstacle_count + 1)
        pad_list(self._shapes, state.parts.count + len(shapes))
        obstacle = begin_obstacle(state, spec, thing_id, layer)
        add_parts(state, obstacle, len(shapes))
        for index, shape in enumerate(shapes):
            self._set_shape(obstacle.first_part + index, shape)
        finish_obstacle(state, obstacle)
        self._keep(obstacle.identity.handle, thing)
        return obstacle.identity.handle

    def add_link(self, row: object, ball: Index, other: Index, thing: object, thing_id: Int64) -> int:
        """`other` is -1 for a fixed point. Returns its handle."""
        state = self._edit()
        reserve_link(state)
        self._check_memory()
        pad_list(self._links, state.links.count + 1)
        handle = add_link(state, cast(LinkValues, doubles_in(row)), thing_id, ball, other).identity.handle
        self._keep(handle, thing)
        return handle

    def add_radial(self, row: object, thing: object, thing_id: Int64, layer: Int64, rules: Int64) -> int:
        """Returns its handle."""
        state = self._edit()
        reserve(state, address(state.radials), state.radials.count + 1)
        self._reserve_rules(rules)
        pad_list(self._radials, state.radials.count + 1)
        handle = add_radial(state, cast(RadialValues, doubles_in(row)), thing_id, layer).identity.handle
        self._keep(handle, thing)
        return handle

    def replace_tiles(self, handle: Index, tiles: dict) -> None:
        """Give some of a terrain's tiles, by number, new shapes."""
        state = self._edit()
        self._claim_lists()
        claim(state, address(state.parts), 0)
        self._check_memory()
        interrupt(state)
        terrain = obstacle_named(state, handle)
        for tile, shape in tiles.items():
            self._set_shape(terrain.first_part + tile, shape)
            reattach_contacts(state, terrain.first_part + tile)
        for tile in tiles:
            disturb_touching(state, terrain, state.parts.at[terrain.first_part + cast(Index, tile)].box)

    def remove(self, handle: Index) -> None:
        state = self._edit()
        keep_room_for_events(state, state.visits.count)
        if kind_of(handle) == OBSTACLE:
            self._claim_to_forget(handle)
        claim_thing(state, handle)
        self._check_memory()
        interrupt(state)
        if kind_of(handle) == OBSTACLE:
            was_zone: bint = obstacle_named(state, handle).role == ZONE
            if was_zone:
                note_fits(state)
            remove_obstacle(state, obstacle_named(state, handle))
            if was_zone:
                refit_all(state)
        elif kind_of(handle) == BALL:
            remove_ball(state, ball_named(state, handle))
        elif kind_of(handle) == LINK:
            remove_link(state, link_named(state, handle))
        else:
            remove_radial(state, radial_named(state, handle))
        self._drain_journal()

    def forget(self, handle: Index) -> bytes:
        """Return a thing's last row. If it has been removed, let go of it."""
        state = self._open()
        has_gone: bint = not is_in_world(state, handle) and self._thing(handle) is not None
        if kind_of(handle) == BALL:
            spec = read_ball(state, ball_named(state, handle))
            row = PyBytes_FromStringAndSize(cast(p_char, address(spec)), sizeof(BallSpec))
        elif kind_of(handle) == LINK:
            row = PyBytes_FromStringAndSize(
                cast(p_char, address(link_named(state, handle).spec)), sizeof(LinkSpec)
            )
        elif kind_of(handle) == RADIAL:
            row = PyBytes_FromStringAndSize(
                cast(p_char, address(radial_named(state, handle).spec)), sizeof(RadialSpec)
            )
        else:
            obstacle = obstacle_named(state, handle)
            last = read_obstacle(state, obstacle)
            row = PyBytes_FromStringAndSize(cast(p_char, address(last)), sizeof(ObstacleSpec))
            if has_gone:
                self._claim_to_forget(handle)
                clear_obstacle(state, obstacle)
                for part in range(obstacle.first_part, obstacle.first_part + obstacle.part_count):
                    self._shapes[part] = None
        if has_gone:
            self._keep(handle, None)
        return row

    @cython.cfunc
    def _claim_to_forget(self, handle: Index) -> void:
        self._claim_lists()
        claim_to_clear(self._state, obstacle_named(self._state, handle))
        self._check_memory()

    @cython.ccall
    def read(self, handle: Index, offset: Index) -> double:
        state = self._open()
        value: double = 0
        if kind_of(handle) == OBSTACLE:
            obstacle = read_obstacle(state, obstacle_named(state, handle))
            return cast(p_double, address(obstacle))[offset]
        if kind_of(handle) == LINK:
            return cast(p_double, address(link_named(state, handle).spec))[offset]
        if kind_of(handle) == RADIAL:
            return cast(p_double, address(radial_named(state, handle).spec))[offset]
        read_numbers(state, ball_named(state, handle), offset, address(value), 1)
        return value

    def read_pair(self, handle: Index, offset: Index) -> tuple:
        return self.read(handle, offset), self.read(handle, offset + 1)

    def write(self, handle: Index, offset: Index, numbers: object) -> None:
        """Set up to four numbers in a row."""
        state = self._edit()
        values = declare(double[4])
        count: cython.int = min(len(numbers), 4)
        for index in range(count):
            values[index] = numbers[index]
        if kind_of(handle) == OBSTACLE:
            keep_room_for_events(state, state.visits.count)
            claim_to_write(state, number_of(handle), offset)
            self._check_memory()
            obstacle = obstacle_named(state, handle)
            write_obstacle(state, obstacle, offset, values, count)
            if obstacle.role == ZONE and state.edited:
                refit_all(state)
            self._drain_journal()
        elif kind_of(handle) == BALL:
            write_ball(state, ball_named(state, handle), offset, values, count)
        elif kind_of(handle) == LINK:
            write_link(state, link_named(state, handle), offset, values, count)
        else:
            write_radial(state, radial_named(state, handle), offset, values, count)

    def read_balls(self, handles: cython.int[::1], offset: Index, values: double[:, ::1]) -> None:
        """Fill each row of `values` from one ball's row."""
        state = self._open()
        for index in range(handles.shape[0]):
            # The balls lie in another order.
            prefetch(ball_named(state, handles[min(index + 2 * LOOK_AHEAD, handles.shape[0] - 1)]), 2)
            read_numbers(
                state, ball_named(state, handles[index]), offset, address(values[index, 0]), values.shape[1]
            )

    def read_motions(
        self, handles: cython.int[::1], positions: double[:, ::1], velocities: double[:, ::1]
    ) -> None:
        """They are NaN for a ball that has been removed."""
        state = self._open()
        spec = declare(BallSpec)
        for index in range(handles.shape[0]):
            spec.position = spec.velocity = vec(NAN, NAN)
            if is_in_world(state, handles[index]):
                read_motion(state, ball_named(state, handles[index]), address(spec))
            positions[index, 0], positions[index, 1] = spec.position.x, spec.position.y
            velocities[index, 0], velocities[index, 1] = spec.velocity.x, spec.velocity.y

    def write_balls(self, handles: cython.int[::1], offset: Index, values: double[:, ::1]) -> None:
        state = self._edit()
        # Ending the substep changes held balls' velocities a little, so first find which rows really differ.
        changed = []
        index: cython.Py_ssize_t
        for index in range(handles.shape[0]):
            spec = read_ball(state, ball_named(state, handles[index]))
            if differs(cast(p_double, address(spec)) + offset, address(values[index, 0]), values.shape[1]):
                changed.append(index)
        for index in changed:
            write_ball(
                state, ball_named(state, handles[index]), offset, address(values[index, 0]), values.shape[1]
            )

    def set_tag(self, handle: Index, tag: Int64) -> None:
        claim_thing(self._open(), handle)
        self._check_memory()
        thing_named(self._state, handle).tag = tag

    def set_layers(self, handle: Index, layer: Int64, ignored: list, is_new: bint) -> None:
        """`ignored` holds layers and tags. A thing that has only just been added touches nothing yet."""
        state = self._edit()
        claim_thing(state, handle)
        self._reserve_rules(len(ignored))
        interrupt(state)
        thing = thing_named(state, handle)
        thing.layer = layer
        forget_rules(state, thing)
        for code in ignored:
            add_rule(state, thing, code)
        if kind_of(handle) == BALL:
            join_group(state, thing)
        if not is_new or (state.radial_count and kind_of(handle) != OBSTACLE):
            review_layers(state, thing)

    def move_to(
        self, handle: Index, x: double, y: double, angle: double, duration: double, yields: bint
    ) -> None:
        state = self._edit()
        claim_to_move(state, number_of(handle))
        self._check_memory()
        move_obstacle_to(state, obstacle_named(state, handle), vec(x, y), angle, duration, yields)

    def move_of(self, handle: Index) -> tuple | None:
        """The arguments of the `move_to` that would finish an obstacle's move, if it has a goal."""
        state = self._open()
        obstacle = obstacle_named(state, handle)
        if not obstacle.has_goal:
            return None
        left = obstacle.time_left or max(time_of(state, obstacle.arrival) - state.now, 0.0)
        return obstacle.goal.x, obstacle.goal.y, obstacle.goal_angle, left, obstacle.yields != 0

    def set_ages(self, handles: cython.int[::1], ages: double[::1]) -> None:
        """Of balls that have no lifetime yet. No age may be more ticks than the clock can count."""
        state = self._open()
        for index in range(handles.shape[0]):
            traits_of(state, ball_named(state, handles[index])).born = later(
                state, present(state), -ages[index]
            )

    def relations(self) -> list:
        """Each is ([kind, the ball's id, the other's id or -1], [normal x, normal y, push, grip])."""
        state = self._open()
        list_relations(state)
        count = state.answers.count
        state.answers.count = 0
        self._check_memory()
        relations = []
        for index in range(count):
            record = state.answers.at + index
            other: Int64 = NONE if record.other == NONE else thing_named(state, record.other).id
            things = [record.kind, thing_named(state, record.thing).id, other]
            relations.append((things, [record.normal.x, record.normal.y, record.point.x, record.point.y]))
        return relations

    def resume_relations(self, relations: list) -> None:
        """As `relations` gives them, but with handles for ids."""
        state = self._open()
        reserve(state, address(state.answers), len(relations))
        self._check_memory()
        for index in range(len(relations)):
            record = state.answers.at + index
            record.kind, record.thing, record.other = relations[index][0]
            record.normal.x, record.normal.y, record.point.x, record.point.y = relations[index][1]
        state.answers.count = len(relations)
        restore_relations(state)
        self._check_memory()

    def is_resting(self, handle: Index) -> bool:
        state = self._open()
        return is_at_rest(state, ball_named(state, handle))
