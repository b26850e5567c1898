"""Turns a scene file's bytes into a parsed TOML document, and finds the order of its tables.

The scene format forgives a few things that no TOML parser accepts: `[ball]` twice for `[[ball]]`, `[Ball]`
and `[ball]` as one name, and the odd spaces that come with pasted text. Those are respelled before parsing.
"""

import json
import logging
import re
import tomllib
from collections.abc import Collection
from typing import Any, BinaryIO, NamedTuple

MOST_BYTES = 16 * 2**20
# Otherwise Beautiful Soup prints a warning of its own for a file that is refused here.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())

# The start of a line such as [ball], [[ 'Ball' ]] or [ball.grid].
_HEADER = (
    r"""^[^\S\n]*+\[\[?+[ \t]*+["']?+(?P<table>[\w-]++)["']?+[ \t]*+"""
    r"(?:(?P<dot>\.)|\]\]?+(?=[^\S\n]*+(?:#|$)))"
)
_ODD_SPACE = r"(?P<space>[\u00a0\u2000-\u200b\u202f\u3000\ufeff])"
# A key with 16 dots in it. tomllib's time and memory grow with the square of their number.
_DEEP_KEY = r"""(?P<deep>(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16})"""
# TOML's four kinds of string, and a comment. They are matched so that nothing inside them is changed.
_LEFT_ALONE = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}',
    r"'''(?:[^']++|'(?!''))*+'{0,5}",
    r'"(?:[^"\\\n]++|\\.)*+"?',
    r"'[^'\n]*+'?",
    r"#.*",
)
_TOKEN = re.compile("|".join([_HEADER, _ODD_SPACE, _DEEP_KEY, *_LEFT_ALONE]), re.MULTILINE)
# Patterns to look for in a line that is not TOML, each with the advice to give.
_HINTS = {
    r"^```": "delete this line, which is Markdown",
    r"[\u2018\u2019\u201c\u201d]": 'use straight quotes, as in "red"',
    r'"[^"]*\\': "write a path with / between its folders",
    r"=\s*\(": "write a vector in square brackets, as in [0, 980]",
    r"=\s*(True|False|TRUE|FALSE)\b": "write true and false in small letters",
    r"=\s*None\b": "leave a key out to get None",
    r"=.*\b(pi|tau)\b": "write an angle as a number of radians: half a turn is 3.14159",
    r"\u2212|\u2013": "write a minus sign as a plain hyphen",
    r"^//": "begin a comment with #",
    r"\{[^}]*$": "keep { ... } on one line, or write each key on its own, as in grid.rows = 3",
    r"^\w+ +\w+\s*=": "join the words of a key with _",
    r"=\s*(#|[^\W\d])": 'put text in quotes, as in "red" or "#ff8800"',
    r"(?<!\d)\.\d|\d\.(?!\d)": "a decimal point needs a digit on each side, as in 0.5",
    r"=\s*-?\d+\s*,\s*-?\d": "write a decimal with a point, as in 0.5, and a vector as [0, 980]",
    r"=.*\d\s*[*/]": "a scene does no arithmetic: write the result",
    r"^\s*\w+\s*:": "write key = value",
}


class Header(NamedTuple):
    table: str
    line: int


def read_toml(file: BinaryIO, repeated: Collection[str]) -> tuple[dict[str, Any], list[Header]]:
    """The document, and its headers in order. The tables named in `repeated` may have single brackets."""
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise ValueError(f"it is too large: the limit for a scene is {MOST_BYTES // 2**20} MB")
    text = _decoded(data).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    respelled, headers = _respelled(text, repeated)
    try:
        return tomllib.loads(respelled), headers
    except RecursionError:
        raise ValueError("its brackets are nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        raise ValueError(_explained(str(error), text, headers)) from None


def _decoded(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit  # Beautiful Soup is slow to import.

    # `json` tells the UTFs apart with no guessing, for any text that begins with ASCII as a scene does.
    found = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252"])
    text = found.unicode_markup or ""
    is_known = str(found.original_encoding).startswith(("utf-", "cp1252"))
    if text and (not is_known or found.contains_replacement_characters or "\0" in text):
        raise ValueError("it is not text in UTF-8, UTF-16 or Windows-1252, so it is not a scene")
    return text


def _respelled(text: str, repeated: Collection[str]) -> tuple[str, list[Header]]:
    """The text with one spelling for each header, and plain spaces. Every line keeps its number."""
    headers: list[Header] = []
    line, counted = 1, 0

    def respell(token: re.Match[str]) -> str:
        nonlocal line, counted
        line += text.count("\n", counted, token.start())
        counted = token.start()
        if token["deep"]:
            raise ValueError(f"line {line}: its keys are nested too deeply")
        table = (token["table"] or "").lower().replace("-", "_")
        if table not in repeated and table not in ("world", "cloth", "table"):
            return " " if token["space"] else token[0]
        if token["dot"]:
            return f"{'[' * token[0].count('[')}{table}."
        headers.append(Header(table, line))
        return f"[[{table}]]" if table in repeated else f"[{table}]"

    return _TOKEN.sub(respell, text), headers


def _explained(problem: str, text: str, headers: list[Header]) -> str:
    lines = text.rstrip().split("\n")
    found = re.search(r"at line (\d+)", problem)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1].strip()[:100]
    above = [header.table for header in headers if header.line <= number]
    table = f", in [{above[-1]}]" if above else ""
    problem = problem.rpartition(" (at ")[0] or problem
    if "overwrite" in problem:
        hint = "; this key is there twice"
    else:
        hint = next((f"; {hint}" for pattern, hint in _HINTS.items() if re.search(pattern, line)), "")
    return f"line {number}{table}: {line!r} is not TOML ({problem}){hint}"
