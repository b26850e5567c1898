"""A tree of boxes in which one item can be put or taken out at a time: Guttman's R-tree.

All its items are equally deep. A new one goes down the branches that it enlarges least, and a full branch
splits in two. The root is always the first branch.
"""

import cython
from cython import bint, double, p_int, uint, void
from cython.cimports.libc.math import INFINITY

from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.geometry import FORK, Branch
from carom._kernel.model.lists import Tree
from carom._kernel.support.powers import squared
from carom._kernel.support.rows import lowest_bit
from carom._kernel.support.vectors import Box, Vec, contains, dot, girth, join, middle, overlap, vec


def room_for_item(tree: Tree) -> Int64:
    """The branches that the tree needs room for, so that putting an item in cannot fail."""
    return tree.count + (tree.at[0].height if tree.count else 0) + 2


def put_item(tree: Tree, item: Index, box: Box) -> void:
    if tree.count == 0:
        tree.count = 1
        tree.at[0].count = 0
        tree.at[0].vacant = NONE
    root = tree.at
    if root.count == 0:
        root.height = 0
    sibling = _put_below(tree, root, item, box)
    if sibling != NONE:
        moved = _new_branch(tree)
        tree.at[moved] = root[0]
        root.count = 0
        root.height += 1
        _append_child(root, moved, _box_round(tree.at + moved))
        _append_child(root, sibling, _box_round(tree.at + sibling))


def _put_below(tree: Tree, branch: Branch, item: Index, box: Box) -> Index:
    """Returns the branch's new sibling if it has split, or NONE."""
    if branch.height > 0:
        place = _best_child(branch, box)
        child = tree.at + branch.children[place]
        item = _put_below(tree, child, item, box)
        if item == NONE:
            branch.boxes[place] = join(branch.boxes[place], box)
            return NONE
        branch.boxes[place] = _box_round(child)
        box = _box_round(tree.at + item)
    _append_child(branch, item, box)
    return _split(tree, branch) if branch.count == FORK else NONE


def _best_child(branch: Branch, box: Box) -> cython.int:
    """The one whose squared girth grows least. Unlike area, that tells thin boxes apart."""
    best: cython.int = 0
    least = INFINITY
    for place in range(branch.count):
        before = girth(branch.boxes[place])
        growth = squared(girth(join(branch.boxes[place], box))) - 0.999 * squared(before)
        if growth < least:
            best, least = place, growth
    return best


def _split(tree: Tree, branch: Branch) -> Index:
    """Into halves, across whichever axis leaves them smaller."""
    _sort_children(branch, vec(1, 0))
    across_x = _girth_of_halves(branch)
    _sort_children(branch, vec(0, 1))
    if across_x < _girth_of_halves(branch):
        _sort_children(branch, vec(1, 0))
    index = _new_branch(tree)
    sibling = tree.at + index
    sibling.count = 0
    sibling.height = branch.height
    branch.count = FORK // 2
    for place in range(FORK // 2, FORK):
        _append_child(sibling, branch.children[place], branch.boxes[place])
    return index


def _sort_children(branch: Branch, axis: Vec) -> void:
    boxes = branch.boxes
    children = branch.children
    for end in range(1, branch.count):
        at = end
        while at > 0 and dot(middle(boxes[at]), axis) < dot(middle(boxes[at - 1]), axis):
            boxes[at], boxes[at - 1] = boxes[at - 1], boxes[at]
            children[at], children[at - 1] = children[at - 1], children[at]
            at -= 1


def _girth_of_halves(branch: Branch) -> double:
    return girth(_box_between(branch, 0, FORK // 2)) + girth(_box_between(branch, FORK // 2, FORK))


def take_item(tree: Tree, item: Index, box: Box) -> void:
    """The box is the one that it was put in with. Branches are dropped only when they are empty."""
    _take_below(tree, tree.at, item, box)


def _take_below(tree: Tree, branch: Branch, item: Index, box: Box) -> bint:
    for place in range(branch.count):
        child = branch.children[place]
        if branch.height == 0 and child == item:
            _drop_child(branch, place)
            return True
        if (
            branch.height > 0
            and contains(branch.boxes[place], box)
            and _take_below(tree, tree.at + child, item, box)
        ):
            if tree.at[child].count:
                branch.boxes[place] = _box_round(tree.at + child)
            else:
                _drop_child(branch, place)
                tree.at[child].vacant = tree.at[0].vacant
                tree.at[0].vacant = child
            return True
    return False


def find_items(tree: Tree, box: Box, found: p_int) -> Index:
    """List those whose boxes overlap this one, in no set order. Returns how many there are."""
    return _find_below(tree, tree.at, box, found) if tree.count else 0


def _find_below(tree: Tree, branch: Branch, box: Box, found: p_int) -> Index:
    places: uint = 0
    for place in range(branch.count):
        places |= overlap(branch.boxes[place], box) << place
    count: Index = 0
    while places:
        child = branch.children[lowest_bit(places)]
        places &= places - 1
        if branch.height > 0:
            count += _find_below(tree, tree.at + child, box, found + count)
        else:
            found[count] = child
            count += 1
    return count


def _new_branch(tree: Tree) -> Index:
    index = tree.at[0].vacant
    if index == NONE:
        tree.count += 1
        return tree.count - 1
    tree.at[0].vacant = tree.at[index].vacant
    return index


def _append_child(branch: Branch, child: Index, box: Box) -> void:
    branch.children[branch.count] = child
    branch.boxes[branch.count] = box
    branch.count += 1


def _drop_child(branch: Branch, place: cython.int) -> void:
    branch.count -= 1
    branch.children[place] = branch.children[branch.count]
    branch.boxes[place] = branch.boxes[branch.count]


def _box_round(branch: Branch) -> Box:
    return _box_between(branch, 0, branch.count)


def _box_between(branch: Branch, first: cython.int, end: cython.int) -> Box:
    box = branch.boxes[first]
    for place in range(first + 1, end):
        box = join(box, branch.boxes[place])
    return box
