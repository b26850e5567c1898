import json
import math
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.saved_samples import as_from_another_build, facts, lived_in, members_of, museum, write_members

import carom

fuzzing = settings(max_examples=250, derandomize=True, deadline=None, database=None)


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "good.carom"
    museum().save(path)
    return path


@pytest.fixture(scope="module")
def bad(good):
    return good.with_name("bad.carom")


def refusal(path):
    with pytest.raises(ValueError, match=path.name) as caught:
        carom.load(path)
    return str(caught.value)


def loaded_or_refused(path):
    try:
        return carom.load(path)
    except ValueError as error:
        assert path.name in str(error)
        return None


def test_a_newer_version_says_so(good, bad):
    manifest = b'{"format": "carom world", "version": 2}'
    assert "newer carom" in refusal(write_members(bad, {"manifest.json": manifest}, seal=False))


def test_a_file_cut_short_anywhere_is_refused(good, bad):
    data = good.read_bytes()
    for length in (*range(0, len(data), 97), len(data) - 1):
        bad.write_bytes(data[:length])
        refusal(bad)


@fuzzing
@given(place=st.floats(0, 1, exclude_max=True), bits=st.integers(1, 255))
def test_a_flipped_byte_is_refused_unless_it_means_nothing(good, bad, place, bits):
    data = bytearray(good.read_bytes())
    data[int(place * len(data))] ^= bits
    bad.write_bytes(data)
    if world := loaded_or_refused(bad):
        assert facts(world) == facts(carom.load(good))


def test_every_member_is_guarded_by_its_digest(good, bad):
    members = members_of(good)
    for name in members.keys() - {"manifest.json"}:
        assert name in refusal(write_members(bad, members | {name: members[name] + b" "}, seal=False))
        assert name in refusal(
            write_members(bad, {key: data for key, data in members.items() if key != name}, seal=False)
        )


def test_an_edited_description_wins_over_the_solvers_state(good, bad):
    members = members_of(good)
    radii = np.array([7, 8, 9], "<f8")
    world = carom.load(write_members(bad, members | {"balls/radius.f64": radii.tobytes()}))
    assert world.radii.tolist() == [7, 8, 9]


def slots_in(value):
    """Every (container, key) in a JSON value."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from slots_in(item)


@fuzzing
@given(
    name=st.sampled_from(["manifest.json", "world.json", "balls/styles.json", *["scenery/things.json"] * 4]),
    place=st.integers(0, 9999),
    value=st.sampled_from(
        [..., None, True, 0, -1, 2.5, 1e40, 10**400, math.nan, "", "peg", [], {}, [1, 2], [[]], {"a": 1}]
    ),
)
def test_any_wrong_value_in_the_json_is_refused_or_harmless(good, bad, name, place, value):
    members = members_of(good)
    document = json.loads(members[name])
    slots = list(slots_in(document))
    container, key = slots[place % len(slots)]
    container[key] = value
    if value is ...:
        del container[key]
    write_members(bad, members | {name: json.dumps(document).encode()}, seal=name != "manifest.json")
    if world := loaded_or_refused(bad):
        facts(world)


@pytest.mark.parametrize(
    ("name", "numbers", "cause"),
    [
        ("balls/radius.f64", [5, -2, 1], "radius cannot be -2"),
        ("balls/position.f64", [0, 0, 0, math.nan, 0, 0], "position cannot be nan"),
        ("balls/breaks_after.f64", [1, 1.5, 1], "breaks_after cannot be 1.5"),
        ("balls/age.f64", [0, 0, 1e40], "age"),
        ("balls/mass.f64", [1, 1], "wrong length"),
        ("balls/style.i64", [0, 1, 3], "style"),
        ("balls/id.i64", [11, 13, 12], "ids must rise"),
        ("balls/id.i64", [11, 12, 99], "next_id"),
        ("balls/id.i64", [1, 12, 13], "same id"),
    ],
)
def test_wrong_numbers_in_the_arrays_are_refused(good, bad, name, numbers, cause):
    data = np.array(numbers, "<f8" if name.endswith("f64") else "<i8").tobytes()
    assert cause in refusal(write_members(bad, members_of(good) | {name: data}))


def test_a_signalling_nan_is_refused_with_no_warning(good, bad):
    data = np.full(3, 0x7FF0_0000_0000_0001, "<u8").tobytes()
    members = members_of(good) | {"balls/breaks_after.f64": data}
    assert "breaks_after cannot be nan" in refusal(write_members(bad, members))


@pytest.mark.parametrize("name", ["solver/handles", "solver/parts", "solver/tags", "solver/named"])
def test_what_goes_to_the_kernel_beside_its_state_is_checked(good, bad, name):
    members = members_of(good)
    for extra in ([0], [999, 999], [-2, -2]):
        data = members[name] + np.array(extra, "<i8").tobytes()
        assert "solver's state" in refusal(write_members(bad, members | {name: data}))


def test_a_state_of_the_wrong_size_is_refused(good, bad):
    members = members_of(good)
    assert "solver's state" in refusal(
        write_members(bad, members | {"solver/state": members["solver/state"][:-8]})
    )


@pytest.mark.parametrize(
    ("things", "push", "cause"),
    [([0, 1, 2], 0, "no such ball"), ([0, 11, 99], 0, "no such ball"), ([0, 11, 1], -1, "can pull")],
)
def test_a_relation_that_makes_no_sense_is_refused(good, bad, things, push, cause):
    write_members(bad, members_of(good) | relations([things], push))
    assert cause in refusal(bad)


def test_made_up_relations_do_no_harm(bad):
    world = lived_in()
    world.save(bad)
    others = [-1, *(thing.id for thing in world if not isinstance(thing, carom.Radial))]
    rows = [(kind, ball.id, other) for kind in (0, 1, 2, 4, 99) for ball in world.balls for other in others]
    loaded = carom.load(write_members(bad, members_of(bad) | relations(rows * 2, 1e40)))
    loaded.step(0.05)
    assert np.abs(loaded.positions - world.positions).max() < 50


def relations(rows, push):
    return {
        "relations/things.i64": np.array(rows, "<i8").tobytes(),
        "relations/forces.f64": np.array([(0, 1, push, push)] * len(rows), "<f8").tobytes(),
    }


def test_bombs_are_refused(good, bad):
    members = members_of(good)
    assert "50 times" in refusal(write_members(bad, members | {"world.json": b" " * 30_000_000}))
    assert "not JSON" in refusal(write_members(bad, members | {"world.json": b"[" * 100_000}))
    vast = members["scenery/things.json"].replace(b'"size": [70, 20]', b'"size": [1, 100000000]')
    assert "too much terrain" in refusal(write_members(bad, members | {"scenery/things.json": vast}))
    with zipfile.ZipFile(bad, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("manifest.json", members["manifest.json"])
    assert "other than deflate" in refusal(bad)


def test_other_files_are_not_saved_worlds(good, bad):
    bad.write_text("[world]")
    assert "not a saved world" in refusal(bad)
    assert "not a saved world" in refusal(write_members(bad, {"word/document.xml": b""}, seal=False))


def test_another_builds_state_is_not_read(good, bad):
    bad.write_bytes(good.read_bytes())
    assert len(carom.load(as_from_another_build(bad)).balls) == 3
