"""The cascade: each element's properties, from its attributes, the style sheets and its `style`."""

import contextlib
import math
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from carom._core.checks import shown
from carom.files.levels.svg import limits
from carom.files.levels.svg.document import Document, outside_error

Style: TypeAlias = dict[str, str]
# The ordinary declarations, and those that are !important.
_Declared: TypeAlias = tuple[Style, Style]

# With the value that each has at the root.
INHERITED = {
    "clip-rule": "nonzero",
    "color": "black",
    "fill": "black",
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "marker": "none",
    "marker-start": "none",
    "marker-mid": "none",
    "marker-end": "none",
    "stroke": "none",
    "stroke-dasharray": "none",
    "stroke-dashoffset": "0",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-miterlimit": "4",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "visibility": "visible",
}
_KNOWN = {
    *INHERITED,
    *("clip-path", "display", "filter", "font-size", "mask", "mask-type", "opacity", "overflow"),
    *("stop-color", "stop-opacity", "transform", "transform-box", "transform-origin", "vector-effect"),
    *("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"),
}
_SIMPLE_PSEUDO_CLASSES = {"root", "first-child", "last-child", "hover", "active", "focus"}


class Styles:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._texts: dict[str, _Declared] = {}
        self._own: dict[Element, Style] = {}
        self._parents = {child: parent for parent in document.root.iter() for child in parent}
        self._matched = self._match_sheets()

    def of(self, element: Element, parent: Style) -> Style:
        own = self._declared(element)
        style = {name: parent[name] for name in INHERITED} | own
        for name, value in own.items():
            if value == "initial" and name in INHERITED:
                style[name] = INHERITED[name]
            elif value == "inherit" and name in parent:
                style[name] = parent[name]
            elif value in ("inherit", "initial"):
                del style[name]
        return style

    def where_defined(self, element: Element) -> Style:
        """For a clip, a mask or a gradient, which inherits from its own parents and not from its user."""
        parent = self._parents.get(element)
        return self.of(element, INHERITED if parent is None else self.where_defined(parent))

    def _declared(self, element: Element) -> Style:
        if element not in self._own:
            text = element.get("style", "")
            if text not in self._texts:
                self._document.budget.spend(limits.CSS, len(text))
                self._texts[text] = _declarations(text)
            layers = [*self._matched.get(element, ()), self._texts[text]]
            style = _plain((name, value) for name, value in element.items() if name in _KNOWN)
            for layer in (layer[is_important] for is_important in (0, 1) for layer in layers):
                style |= layer
            self._own[element] = style
        return self._own[element]

    def _match_sheets(self) -> dict[Element, list[_Declared]]:
        """The rules that apply to each element, with the weakest first."""
        root, budget = self._document.root, self._document.budget
        matcher = cssselect2.Matcher()
        # A selector is tried only on the elements that have its id or its class, if it has one.
        steps: Counter[str] = Counter()
        for sheet in root.iter("style"):
            for text, declared in self._rules_in(sheet):
                for selector in self._compiled(text, sheet):
                    matcher.add_selector(selector, declared)
                    key = f"#{selector.id}" if selector.id else f".{selector.class_name or ''}"
                    # Each space in it may search all of an element's ancestors.
                    spaces = len(text.replace(">", " ").split()) - text.count(">") - 1
                    steps[key] += math.prod([self._document.depth] * spaces)
        if not steps:
            return {}
        for element in root.iter():
            classes = (f".{name}" for name in element.get("class", "").split())
            budget.spend(limits.MATCHES, sum(steps[key] for key in (".", f"#{element.get('id')}", *classes)))
        matched = {}
        for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            matched[wrapper.etree_element] = [each[3] for each in matcher.match(wrapper) if each[2] is None]
        return matched

    def _rules_in(self, sheet: Element) -> Iterable[tuple[str, _Declared]]:
        """Each selector, with what it declares."""
        text = "".join(sheet.itertext())
        self._document.budget.spend(limits.CSS, len(text))
        for rule in tinycss2.parse_stylesheet(text, skip_comments=True, skip_whitespace=True):
            if rule.type == "qualified-rule":
                declared = _declarations(rule.content)
                selectors = tinycss2.serialize(rule.prelude).split(",") if any(declared) else []
                self._document.budget.spend(limits.SELECTORS, len(selectors))
                yield from ((selector.strip(), declared) for selector in selectors)
            elif rule.type == "at-rule" and rule.lower_at_keyword == "import":
                raise outside_error(tinycss2.serialize(rule.prelude).strip())
            elif rule.type == "error" or rule.lower_at_keyword not in ("font-face", "charset", "namespace"):
                self._document.warn(
                    sheet, "CSS that is broken, or is under a rule such as @media, is skipped"
                )

    def _compiled(self, selector: str, sheet: Element) -> list[Any]:
        if _is_quick(selector):
            with contextlib.suppress(cssselect2.SelectorError):
                return list(cssselect2.compile_selector_list(selector))
        self._document.warn(sheet, f"the CSS rule for {shown(selector)} is skipped")
        return []


def _is_quick(selector: str) -> bool:
    """Whether it is free of whatever searches an element's siblings or descendants."""
    is_simple = set(re.findall(r":([\w-]*)", selector)) <= _SIMPLE_PSEUDO_CLASSES
    return is_simple and len(selector) < 200 and "~" not in selector.replace("~=", "")


def _declarations(source: str | list[Any]) -> _Declared:
    found = [
        each
        for each in tinycss2.parse_blocks_contents(source, skip_comments=True, skip_whitespace=True)
        if each.type == "declaration" and each.lower_name in _KNOWN
    ]
    ordinary, important = (
        _plain(
            (each.lower_name, tinycss2.serialize(each.value)) for each in found if each.important == wanted
        )
        for wanted in (False, True)
    )
    return ordinary, important


def _plain(declarations: Iterable[tuple[str, str]]) -> Style:
    """Keywords are put in lower case. An id, which is inside brackets, keeps its capitals."""
    stripped = ((name, value.strip()) for name, value in declarations)
    return {name: value if "(" in value else value.lower() for name, value in stripped if value}
