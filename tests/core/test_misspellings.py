"""Setting an attribute that is nearly an option is accepted, with one warning. Any other warning fails."""

import dataclasses
import pickle
import subprocess
import sys

import pytest

from carom import Ball, Block, Radial, Rod, Terrain, World, Zone
from carom._core import misspellings

MAKERS = {
    "ball": lambda: Ball((0, 0), 1),
    "block": lambda: Block((0, 0, 1, 1)),
    "terrain": lambda: Terrain([[1]]),
    "rod": lambda: Rod(Ball((0, 0), 1), (5, 0)),
    "radial": lambda: Radial((0, 0), 1),
    "zone": lambda: Zone((0, 0, 1, 1)),
    "world": World,
}
ORDINARY = """hp max_speed data lift owner points player players colors layers sensors position0 velocity_x
angle_ dvelocity fraction angel later steep sweep seed mask mess game role score health team kind value size
width height weight lives target threats ignored captured old_position _velocty sprite image rect2 censor"""


@pytest.fixture(autouse=True)
def _no_warning_has_been_given(monkeypatch):
    monkeypatch.setattr(misspellings, "_judged", set())


@pytest.mark.parametrize(
    ("kind", "written", "meant"),
    [
        ("ball", "elasticty", "elasticity"),
        ("ball", "elastisity", "elasticity"),
        ("ball", "velocitty", "velocity"),
        ("ball", "raduis", "radius"),
        ("ball", "angularVelocity", "angular_velocity"),
        ("ball", "Mass", "mass"),
        ("ball", "colour", "color"),
        ("ball", "ignore", "ignores"),
        ("block", "oneway", "one_way"),
        ("terrain", "fricton", "friction"),
        ("rod", "lenght", "length"),
        ("radial", "centre", "center"),
        ("zone", "aceleration", "acceleration"),
        ("world", "gravty", "gravity"),
    ],
)
def test_a_near_miss_is_kept_with_one_warning_at_its_line(kind, written, meant):
    owners = [MAKERS[kind]() for _ in range(3)]
    with pytest.warns(UserWarning, match=f"no option '{written}'; did you mean '{meant}'") as caught:
        for owner in owners * 2:
            setattr(owner, written, 7)
    assert [warning.filename for warning in caught] == [__file__]
    assert [vars(owner)[written] for owner in owners] == [7, 7, 7]
    assert getattr(pickle.loads(pickle.dumps(owners[0])), written) == 7
    delattr(owners[0], written)
    assert not hasattr(owners[0], written)


@pytest.mark.parametrize("kind", MAKERS)
def test_ordinary_attributes_are_set_in_silence(kind):
    owner = MAKERS[kind]()
    for name in ORDINARY.split():
        if not hasattr(owner, name):
            setattr(owner, name, 1)
            assert vars(owner)[name] == 1


def test_only_the_options_of_its_own_kind_count():
    World().elasticty = 1
    with pytest.warns(UserWarning, match="elasticity"):
        Ball((0, 0), 1).elasticty = 1


def test_a_subclass_has_its_own_attributes_in_silence():
    class Shell(Ball):
        __slots__ = ("life_time",)
        colour = "red"
        ignore: bool

        def __init__(self):
            super().__init__((0, 0), 1)
            self.oneWay = self.radious = 1

    shell = Shell()
    shell.life_time = shell.colour = shell.ignore = shell.radious = 2
    with pytest.warns(UserWarning, match="Shell has no option 'elasticty'"):
        shell.elasticty = 1


def test_a_subclass_can_still_set_attributes_its_own_way():
    @dataclasses.dataclass
    class Logged(Ball):
        def __setattr__(self, name, value):
            seen.append(name)
            object.__setattr__(self, name, value)

        def __post_init__(self):
            super().__init__((0, 0), 1, mass=3)

    seen = []
    assert Logged().mass == 3
    assert "mass" in seen


def test_a_mixin_after_the_thing_still_sees_what_is_set():
    code = """if True:
        import carom
        class Noisy:
            def __setattr__(self, name, value):
                print(name)
                super().__setattr__(name, value)
        class Shell(carom.Ball, Noisy): pass
        Shell((0, 0), 1, mass=2).elasticty = 1
    """
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert {"mass", "elasticty"} <= set(run.stdout.split())
    assert "<string>:8: UserWarning: Shell has no option 'elasticty'" in run.stderr


@pytest.mark.parametrize("arguments", [(), ("hp",), ("hp", 1, 2), (5, 1), ([], 1)])
def test_setattr_refuses_bad_arguments(arguments):
    with pytest.raises(TypeError):
        Ball((0, 0), 1).__setattr__(*arguments)
