"""Pins the public interface: its names, their members and signatures, and the command line's flags.

A line of the fixture is a promise, and may only gain optional arguments. After adding to the interface,
run this file with `python` to write the fixture again.
"""

import argparse
import ast
import dataclasses
import importlib
import inspect
import pkgutil
import re
import textwrap
import typing
from pathlib import Path
from unittest import mock

import pytest

from carom import cli
from carom._core.options import Option, Overridable

PUBLIC = ("carom", "carom.billiards", "carom.draw", "carom.rl", "carom.scenes")
FIXTURE = Path(__file__).parents[1] / "fixtures/public_names.txt"
OPERATORS = re.compile(r"__(r?(add|sub|mul)|truediv|neg|contains|getitem|iter|len|copy)__")


def exported():
    modules = [importlib.import_module(name) for name in PUBLIC]
    return {
        f"{module.__name__}.{name}": getattr(module, name) for module in modules for name in module.__all__
    }


def definition(value):
    return ast.parse(textwrap.dedent(inspect.getsource(value))).body[0]


def signature(function):
    """With the annotations as they were written, since Pythons and numpys print them differently."""
    node = definition(function)
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg) and argument.arg not in ("self", "cls"):
            assert argument.annotation, f"{function.__qualname__} has no type for {argument.arg}"
    # The defaults' values, not the names of the constants that hold them.
    node.args.defaults = [ast.Name(repr(value)) for value in function.__defaults__ or ()]
    keywords = {name: ast.Name(repr(value)) for name, value in (function.__kwdefaults__ or {}).items()}
    node.args.kw_defaults = [keywords.get(argument.arg) for argument in node.args.kwonlyargs]
    return f"({ast.unparse(node.args)}) -> {ast.unparse(node.returns)}"


def members(kind):
    """Its own, and those that it has from carom's private classes."""
    public = [value for value in exported().values() if value is not kind and value in kind.__mro__]
    inherited = {base for parent in public for base in parent.__mro__}
    found = {}
    for base in reversed(kind.__mro__):
        if base.__module__.startswith("carom") and base not in inherited:
            for node in definition(base).body:
                if isinstance(node, ast.FunctionDef):
                    found[node.name] = vars(base)[node.name]
                elif isinstance(node, ast.AnnAssign):
                    found[node.target.id] = node
                elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                    found[node.targets[0].id] = vars(base)[node.targets[0].id]
    return {name: found[name] for name in sorted(found) if name[0] != "_" or OPERATORS.fullmatch(name)}


def member_line(name, member):
    match member:
        case ast.AnnAssign():
            return f"{name}: {ast.unparse(member.annotation)}"
        case property():
            kind = ast.unparse(definition(member.fget).returns)
            return f"{name}: {kind}, {'settable' if member.fset else 'read-only'}"
        case Overridable():
            return f"{name}: {ast.unparse(definition(member._getter).returns)}, read-only"
        case Option():
            # The fixture gives the types of only some options.
            typed = f"{name}: {ast.unparse(definition(member.read).returns)}, settable"
            return typed if f" {typed}" in FIXTURE.read_text(encoding="utf-8") else f"{name}, settable"
        case classmethod():
            return name + signature(member.__func__)
    return name + signature(member)


def class_lines(title, kind):
    bases = [name for base in kind.__mro__[1:] for name, value in exported().items() if value is base]
    yield f"class {title}" + "".join(f"({base})" for base in bases[:1])
    if dataclasses.is_dataclass(kind) or issubclass(kind, tuple):
        fields = [
            field.replace(annotation=field.empty) for field in inspect.signature(kind).parameters.values()
        ]
        yield f"    __init__({', '.join(map(str, fields))})"
    elif title.removeprefix("carom.") not in (
        "Events",
        "EventView",
        "Path",
        "Snapshot",
    ):  # Only carom makes these.
        yield f"    __init__{signature(kind.__init__)}"
    yield from (f"    {member_line(*item)}" for item in members(kind).items())


def library_lines():
    for title, value in exported().items():
        if inspect.isclass(value):
            yield from class_lines(title, value)
        elif inspect.isfunction(value):
            yield f"{'async ' * inspect.iscoroutinefunction(value)}def {title}{signature(value)}"
        elif isinstance(value, dict):
            yield f"{title} has {', '.join(sorted(value))}"
        else:
            yield f"{title} = {' | '.join(kind.__name__ for kind in typing.get_args(value))}"


def command_lines(parser):
    yield f"$ {parser.prog}"
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from command_lines(command)
        elif action.option_strings:
            yield f"    {', '.join(action.option_strings)}{'' if action.nargs == 0 else ' VALUE'}"
        else:
            yield f"    {action.dest.upper()}{', optional' if action.nargs == '?' else ''}"


def interface():
    with mock.patch.object(
        argparse.ArgumentParser, "parse_args", autospec=True, side_effect=SystemExit
    ) as parse:
        cli.main(["--help"])
    return "\n".join([*library_lines(), *command_lines(parse.call_args.args[0]), ""])


def test_the_interface_is_the_pinned_one():
    assert interface().splitlines() == FIXTURE.read_text(encoding="utf-8").splitlines()


def test_every_public_class_function_method_and_property_has_a_docstring():
    documented = {title: value for title, value in exported().items() if callable(value)}
    for title, kind in list(documented.items()):
        for name, member in members(kind).items() if inspect.isclass(kind) else ():
            if name[0] != "_" and (inspect.isfunction(member) or isinstance(member, property | classmethod)):
                documented[f"{title}.{name}"] = getattr(kind, name)
    assert [title for title, value in documented.items() if not value.__doc__] == []


@pytest.mark.parametrize("module", PUBLIC)
def test_the_reference_has_every_public_name(module):
    page = (Path(__file__).parents[2] / "docs/reference.md").read_text(encoding="utf-8")
    listed = set(re.findall(rf"^::: {module}\.(\w+)$", page, re.MULTILINE))
    assert listed == set(importlib.import_module(module).__all__)


def test_the_reference_names_every_module_that_looks_public_but_is_not_promised():
    page = (Path(__file__).parents[2] / "docs/reference.md").read_text(encoding="utf-8")
    listed = re.findall(r"`(carom\.[a-z_.]+)`", page.partition("| Not promised")[2].partition("\n\n")[0])
    packages = map(importlib.import_module, PUBLIC)
    found = [
        module.name for it in packages for module in pkgutil.iter_modules(it.__path__, f"{it.__name__}.")
    ]
    assert set(listed) == {name for name in found if "._" not in name and name not in PUBLIC}


if __name__ == "__main__":
    FIXTURE.write_text(interface(), encoding="utf-8")
