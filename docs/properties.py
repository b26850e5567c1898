"""A MkDocs hook that shows an `Overridable`, such as `World.links`, as a property and not as a method."""

import griffe


def on_startup(**_: object) -> None:
    griffe.stdlib_decorators["carom._core.options.Overridable"] = {"property"}
