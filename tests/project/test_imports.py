"""Games, scenes and examples use only what any user may, and the command and the site little more.

The order of the layers is checked by import-linter, in `make lint`.
"""

import ast
import importlib
from pathlib import Path

from support import ROOT
from test_public_names import PUBLIC

import carom

PACKAGE = Path(carom.__file__).parent
EXAMPLES = ROOT / "examples"


def name_of(path):
    return ".".join(("carom", *path.relative_to(PACKAGE).with_suffix("").parts)).removesuffix(".__init__")


def parsed(path):
    return ast.parse(path.read_text(encoding="utf-8"))


MODULES = {name_of(path): parsed(path) for path in sorted(PACKAGE.rglob("*.py"))}
USERS = {name: tree for name, tree in MODULES.items() if name.startswith(("carom.games", "carom.scenes"))}
USERS |= {path.name: parsed(path) for path in EXAMPLES.glob("*.py")}
TOOLS = {name: tree for name, tree in MODULES.items() if name.startswith(("carom.cli", "carom.web"))}


def imports(nodes):
    """The dotted names that they import from carom. Relative imports, which the games use, are left out."""
    for node in nodes:
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        for name in (name.removeprefix("cython.cimports.") for name in names):
            if name.split(".")[0] == "carom":
                yield name


def test_only_the_games_use_relative_imports():
    relative = {
        module.split(".")[1]
        for module, tree in MODULES.items()
        if any(isinstance(node, ast.ImportFrom) and node.level for node in ast.walk(tree))
    }
    assert relative == {"games"}


def test_only_scenes_games_and_the_command_import_names_from_the_front():
    # The front gathers names from the layers above the core, so it would be a way round the order.
    fronted = [
        (module, name)
        for module, tree in MODULES.items()
        for name in imports(ast.walk(tree))
        if module != "carom"
        and module.split(".")[1] not in ("scenes", "games", "web", "cli")
        and name.removeprefix("carom.") in carom.__all__
    ]
    assert fronted == []


def private_imports(users):
    """Each user and each name that it imports from carom, if that name is not promised."""
    public = {f"{module}.{name}" for module in PUBLIC for name in importlib.import_module(module).__all__}
    public |= {*PUBLIC, "carom.__version__"}
    return {(user, name) for user, tree in users.items() for name in set(imports(ast.walk(tree))) - public}


def test_games_scenes_and_examples_import_only_public_names():
    # Break's rack is also a built-in scene. docs/games/index.md tells those who copy the games.
    assert private_imports(USERS) == {
        ("carom.scenes", "carom.scenes.the_break"),
        ("carom.games.the_break.rules", "carom.scenes.the_break"),
        ("carom.games.the_break.felt", "carom.scenes.the_break.BOX"),
    }


def test_the_command_and_the_site_import_private_names_only_from_these_folders():
    folders = {(user.split(".")[1], name.split(".")[1]) for user, name in private_imports(TOOLS)}
    assert {used for user, used in folders if user == "cli"} == {"cli", "web", "games", "recording", "files"}
    assert {used for user, used in folders if user == "web"} == {"web", "games", "files"}


def test_nothing_that_is_built_on_the_library_touches_a_private_attribute_of_it():
    def private_attributes(tree):
        nodes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
        return [node for node in nodes if node.attr.startswith("_") and not node.attr.endswith("__")]

    library = [tree for name, tree in MODULES.items() if name not in USERS | TOOLS]
    hidden = {node.attr for tree in library for node in private_attributes(tree)}
    hidden -= {"_replace", "_asdict", "_fields", "_make"}  # Any named tuple's.
    touched = [
        (user, ast.unparse(node))
        for user, tree in (USERS | TOOLS).items()
        for node in private_attributes(tree)
        if node.attr in hidden and ast.unparse(node.value) not in ("self", "super()")
    ]
    assert touched == []
