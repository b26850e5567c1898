"""Finds every pair of neighbouring balls at once, from the arrays that sorting.py has sorted.

Skins are tested eight at a time by vector instructions, whether or not there are as many to test. Nothing
branches on how many there are, or on which of them meet, since a processor could guess neither.
"""

from cython import NULL, address, bint, cast, declare, double, p_int, sizeof, uint, void
from cython.cimports.libc.string import memcpy

from carom._kernel.broadphase.cells import coordinate, place_of
from carom._kernel.broadphase.pairs import add_pairs
from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.memory import reserve, reserve_scratch
from carom._kernel.model.pairs import Bits, Level
from carom._kernel.model.state import State
from carom._kernel.model.tolerances import BALL_CHUNK, HUGE
from carom._kernel.model.workspaces import (
    ROOM,
    SCAN,
    SIGHTINGS,
    BallPair,
    Search,
    SearchData,
    ball_pairs_of,
)
from carom._kernel.support.lanes import WIDTH, Lanes, bits_below, lanes_at
from carom._kernel.support.rows import lowest_bit
from carom._kernel.support.vectors import Box, box_around, middle, vec, widen
from carom._kernel.threads.pool import is_worth_threads, parallel_for


def pair_balls(state: State) -> void:
    """Threads only note what they find, so that the pairs are made in the same order without them."""
    count = state.levels[state.level_count - 1].end_entry
    shared: bint = is_worth_threads(state, count, BALL_CHUNK) and _reserve_notes(state, count)
    if shared:
        state.noting = True
        parallel_for(state, _search, 0, count, BALL_CHUNK)
        state.noting = False
    for chunk in range((count + BALL_CHUNK - 1) // BALL_CHUNK):
        first = chunk * BALL_CHUNK
        if shared and state.tallies.at[chunk] <= ROOM * BALL_CHUNK:
            add_pairs(state, ball_pairs_of(state) + ROOM * cast(Int64, first), state.tallies.at[chunk])
        else:
            _search(state, first, min(first + BALL_CHUNK, count))


def find_sorted_skins(state: State, box: Box, reach: double) -> void:
    """Like `find_skins`, but quicker. It leaves out those beyond `reach` of the box's middle."""
    search = declare(SearchData)
    search.count = search.noted = state.found_balls.count = 0
    search.for_piece = True
    spare = state.balls.count + SCAN
    state.xs.at[spare] = middle(box).x
    state.ys.at[spare] = middle(box).y
    state.reaches.at[spare] = reach
    state.owners.at[spare] = NONE
    if state.last_group:
        state.run_groups.at[spare] = 0
    for number in range(state.level_count):
        if state.levels[number].count:
            _search_box(state, address(search), state.levels + number, spare, box)
    _pass_on(state, address(search))


def _reserve_notes(state: State, count: Int64) -> bint:
    return reserve_scratch(state, ROOM * (count + BALL_CHUNK), sizeof(BallPair)) and reserve(
        state, address(state.tallies), count // BALL_CHUNK + 1
    )


def _search(state: State, first: Index, end: Index) -> void:
    search = declare(SearchData)
    search.count = search.noted = search.for_piece = 0
    search.notes = ball_pairs_of(state) + ROOM * cast(Int64, first) if state.noting else NULL
    for number in range(state.level_count):
        level = state.levels + number
        start = max(first, level.first_entry)
        stop = min(end, level.end_entry)
        if start >= stop:
            continue
        for entry in range(start, stop):
            _search_own_level(state, address(search), level, entry)
        for other in range(state.level_count):
            if other != number and _is_quicker_searcher(level, state.levels + other):
                for entry in range(start, stop):
                    box = box_around(vec(state.xs.at[entry], state.ys.at[entry]), state.reaches.at[entry])
                    _search_box(state, address(search), state.levels + other, entry, box)
    _pass_on(state, address(search))
    if state.noting:
        state.tallies.at[first // BALL_CHUNK] = search.noted


def _search_own_level(state: State, search: Search, level: Level, entry: Index) -> void:
    """The rest of its cell, the next cell, and the three in the next row."""
    place = state.places.at[entry] - level.first_place
    _scan_places(state, search, level, entry, entry + 1, place + 2)
    below: Index = (place + level.step - 1) & (level.places - 1)
    _scan_places(state, search, level, entry, state.starts.at[level.first_place + below], below + 3)


def _is_quicker_searcher(level: Level, other: Level) -> bint:
    """Of two levels, just one looks for the other: the one that has fewer rows to look through."""
    rows = level.count * (_rows_to_search(level, other))
    others = other.count * (_rows_to_search(other, level))
    return other.count > 0 and (rows < others or (rows == others and level < other))


def _rows_to_search(level: Level, other: Level) -> double:
    return min(level.size * other.per_size + 2, other.count + 1.0) if other.per_size else other.count + 1.0


def _search_box(state: State, search: Search, level: Level, entry: Index, box: Box) -> void:
    box = widen(box, 0.5 * min(level.size, HUGE))
    first = max(coordinate(level, box.low.x), level.first_column)
    width = min(coordinate(level, box.high.x), level.last_column) - first + 1
    top = max(coordinate(level, box.low.y), level.first_row)
    height = min(coordinate(level, box.high.y), level.last_row) - top + 1
    if width <= 0 or height <= 0:
        return
    # Hashed rows that are longer, or more, might overlap, and a pair would be found twice.
    side: double = max(width, height)
    if not level.dense and 8 * side * side > level.places:
        _scan(state, search, entry, level.first_entry, level.end_entry)
        return
    for row in range(top, top + height):
        place = place_of(level, first, row)
        _scan_places(state, search, level, entry, state.starts.at[level.first_place + place], place + width)


def _scan_places(
    state: State, search: Search, level: Level, entry: Index, first: Index, end_place: Index
) -> void:
    """From the skin `first` up to a place in the level, which may have wrapped round."""
    starts = state.starts.at + level.first_place
    if end_place > level.places:
        _scan(state, search, entry, level.first_entry, starts[end_place - level.places])
        end_place = level.places
    _scan(state, search, entry, first, starts[end_place])


def _scan(state: State, search: Search, entry: Index, first: Index, end: Index) -> void:
    """The skins from `first` up to `end`, but for each run of a group that this one is blind to."""
    blind_to: Bits = state.groups[state.run_groups.at[entry]].blind_to if state.last_group else 0
    if not blind_to:
        _test_skins(state, search, entry, first, end)
        return
    while first < end:
        run_end = min(state.run_ends.at[first], end)
        if not blind_to >> state.run_groups.at[first] & 1:
            _test_skins(state, search, entry, first, run_end)
        first = run_end


def _test_skins(state: State, search: Search, entry: Index, first: Index, end: Index) -> void:
    while True:
        meetings = _meetings(state, entry, first) & ((1 << min(end - first, SCAN)) - 1)
        sighting = search.sightings + search.count
        sighting.entry = entry
        sighting.first = first
        sighting.meetings = meetings
        search.count += meetings != 0
        if search.count == SIGHTINGS:
            _pass_on(state, search)
        first += SCAN
        if first >= end:
            return


def _meetings(state: State, entry: Index, first: Index) -> uint:
    """A bit for each of the skins from `first` on that meets this one."""
    meetings: uint = 0
    for index in range(SCAN // WIDTH):
        other = first + index * WIDTH
        x: Lanes = lanes_at(state.xs.at + other) - state.xs.at[entry]
        y: Lanes = lanes_at(state.ys.at + other) - state.ys.at[entry]
        reach: Lanes = lanes_at(state.reaches.at + other) + state.reaches.at[entry]
        meetings |= bits_below(x * x + y * y, reach * reach) << index * WIDTH
    return meetings


def _pass_on(state: State, search: Search) -> void:
    count = _list_ball_pairs(search, state.owners.at)
    if search.for_piece:
        for index in range(count):
            state.found_balls.at[state.found_balls.count + index] = search.ball_pairs[index].other
        state.found_balls.count += count
    elif not search.notes:
        add_pairs(state, search.ball_pairs, count)
    elif search.noted + count <= ROOM * BALL_CHUNK:
        memcpy(search.notes + search.noted, search.ball_pairs, count * sizeof(BallPair))
    search.noted = min(search.noted + count, ROOM * BALL_CHUNK + 1)
    search.count = 0


def _list_ball_pairs(search: Search, owners: p_int) -> Index:
    """Each sighting gives one pair, and goes to the back of the line if it has more."""
    count: Index = search.count
    index: Index = 0
    while index < count:
        sighting = search.sightings[index]
        search.ball_pairs[index].ball = owners[sighting.entry]
        search.ball_pairs[index].other = owners[sighting.first + lowest_bit(sighting.meetings)]
        sighting.meetings &= sighting.meetings - 1
        search.sightings[count] = sighting
        count += sighting.meetings != 0
        index += 1
    return count
