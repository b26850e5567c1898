"""Saves and reads a world's balls.

Each declared option of `Ball` is one array, with a value for every ball. Whatever is not a number, such as a
name or a colour, makes up a ball's style. Balls often share a style, so each style is listed once.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from carom._core import bulk
from carom._core.checks import Floats, shown
from carom._core.copies import shallow_copy
from carom._core.options import NO_DEFAULT
from carom.ball import Ball
from carom.files._reading import errors_in
from carom.files.kinds import class_named, name_of_kind
from carom.files.saved.archive import Archive, as_json, entry
from carom.files.saved.labels import Labeller, read_labels


def describe_balls(balls: Sequence[Ball], rows: Floats, labeller: Labeller, folder: str) -> dict[str, bytes]:
    _check_rows(rows)  # Never write a file that could not be read.
    names = {cls: name_of_kind(cls) for cls in set(map(type, balls))}
    styles: dict[tuple[Any, ...], int] = {}
    indices = []
    for ball in balls:
        style = {"kind": names[type(ball)], **labeller.labels(ball), **ball._to_saved()}
        indices.append(styles.setdefault(tuple(style.items()), len(styles)))
    members = {
        f"{folder}/styles.json": as_json([dict(style) for style in styles]),
        f"{folder}/style.i64": np.array(indices, "<i8").tobytes(),
        f"{folder}/id.i64": np.array([ball._id for ball in balls], "<i8").tobytes(),
    }
    for name, option in Ball._declared_options.items():
        members[f"{folder}/{name}.f64"] = rows[:, option.place].astype("<f8").tobytes()
    return members


def read_balls(archive: Archive, folder: str) -> tuple[list[Ball], Floats]:
    """Balls that have their ids but are in no world, and a row of numbers for each."""
    ids = archive.array(f"{folder}/id.i64", "<i8")
    indices = archive.array(f"{folder}/style.i64", "<i8", len(ids))
    rows = np.zeros((len(ids), Ball._width))
    for name, option in Ball._declared_options.items():
        if archive.has(member := f"{folder}/{name}.f64") or option.default is NO_DEFAULT:
            column = archive.array(member, "<f8", len(ids) * option.width)
            rows[:, option.place] = column.reshape(-1, option.width)
        else:
            rows[:, option.place] = option.encode(name, option.default)
    styles = archive.json(f"{folder}/styles.json")
    with errors_in(folder):
        _check_rows(rows)
        if not isinstance(styles, list) or not ((indices >= 0) & (indices < len(styles))).all():
            raise ValueError("a ball's style is not in the list of styles")
        models = [class_named(entry(style, "kind", str), is_ball=True)._from_saved(style) for style in styles]
        for style, model in zip(styles, models, strict=True):
            read_labels(style, model)
    blanks = [bulk.blank_like(model) for model in models]
    balls = [shallow_copy(blanks[index]) for index in indices.tolist()]
    for ball, ball_id in zip(balls, ids.tolist(), strict=True):
        ball._id = ball_id
    return balls, rows


def _check_rows(rows: Floats) -> None:
    for name, option in Ball._declared_options.items():
        column = rows[:, option.place]
        if not (is_good := option.allows(column)).all():
            raise ValueError(f"a ball's {name} cannot be {shown(column[~is_good][0])}")
