"""An option is declared once, on its class. These tests hold whatever repeats it to that declaration."""

import inspect

import pytest

from carom import Ball, Obstacle, Rope, Spring
from carom._core.options import NO_DEFAULT, arguments_of
from carom.files.kinds import KINDS
from carom.obstacle import ObstacleOptions

DECLARING = [
    cls for cls in (Obstacle, *(kind.cls for kind in KINDS.values())) if "_declared_options" in vars(cls)
]
NOT_ARGUMENTS = {
    Ball: {"age", "hit_count", "friction_loss", "friction_fade"},
    Obstacle: {"position", "hit_count"},
    Rope: {"strain", "taut", "tension"},
    Spring: {"strain", "taut", "tension"},
}
each_class = pytest.mark.parametrize("cls", DECLARING, ids=lambda cls: cls.__name__)


@each_class
def test_the_constructor_takes_each_option_with_its_declared_default(cls):
    written = {name: parameter.default for name, parameter in inspect.signature(cls).parameters.items()}
    declared = {name: option.default for name, option in cls._declared_options.items()}
    assert declared.keys() - written.keys() == NOT_ARGUMENTS.get(cls, set())
    for name in declared.keys() & written.keys():
        assert written[name] == declared[name], f"the default of {name} in {cls.__name__}.__init__"


@each_class
def test_each_keyword_of_the_constructor_is_a_declared_option_or_a_property(cls):
    for name, parameter in inspect.signature(cls).parameters.items():
        if parameter.default is not NO_DEFAULT:
            assert name in cls._declared_options or isinstance(getattr(cls, name, None), property), name


def test_the_shapes_pass_on_every_keyword_of_obstacle_with_its_type():
    keywords = inspect.signature(Obstacle).parameters.values()
    assert {name: kind.__forward_arg__ for name, kind in ObstacleOptions.__annotations__.items()} == {
        keyword.name: keyword.annotation for keyword in keywords if keyword.kind is keyword.KEYWORD_ONLY
    }


def test_every_number_that_the_kernel_keeps_for_a_ball_is_declared():
    """One that was not would be lost from a saved world."""
    assert {name: option.offset for name, option in Ball._declared_options.items()} == Ball._layout
    assert sum(option.width for option in Ball._declared_options.values()) == Ball._width


def test_a_constructors_arguments_include_those_that_it_passes_on():
    arguments = arguments_of(KINDS["peg"].cls)
    assert [name for name, is_required in arguments.items() if is_required] == ["center", "radius"]
    assert list(arguments)[2:] == list(ObstacleOptions.__annotations__)


def test_a_subclass_that_watches_its_options_sees_those_of_the_constructor():
    class Watched(Ball):
        def __setattr__(self, name, value):
            seen[name] = value
            super().__setattr__(name, value)

    class Heavy(Ball):
        mass = property(Ball.mass.__get__, lambda ball, mass: Ball.mass.__set__(ball, 10 * mass))

    seen = {}
    assert Watched((1, 2), 3, velocity=(4, 5)).velocity == seen["velocity"] == (4, 5)
    assert Heavy((1, 2), 3, mass=2).mass == 20
