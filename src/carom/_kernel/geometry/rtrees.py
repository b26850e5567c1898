"""A tree of boxes in which one item can be put or taken out at a time: Guttman's R-tree.

A new item goes down the branches that it enlarges least, and a full branch splits in two. The root is always
the first branch. A few items that span the level, such as its bounds, stay there: further down they would
make a whole line of branches as large as themselves.
"""

import cython
from cython import bint, double, p_int, sizeof, uint, void
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memset

from carom._kernel.model.basics import NONE, Index, Int64
from carom._kernel.model.geometry import FORK, Branch, BranchData, child_box, set_child
from carom._kernel.model.lists import Tree
from carom._kernel.support.lanes import WIDTH, Lanes, all_lanes, bits_below, greater, lanes_at
from carom._kernel.support.powers import squared
from carom._kernel.support.rows import lowest_bit
from carom._kernel.support.vectors import Box, Vec, contains, dot, girth, join, middle, vec


def room_for_item(tree: Tree) -> Int64:
    """The branches that the tree needs room for, so that putting an item in cannot fail."""
    return tree.count + (tree.at[0].height if tree.count else 0) + 2


def put_item(tree: Tree, item: Index, box: Box) -> void:
    if tree.count == 0:
        tree.count = 1
        memset(tree.at, 0, sizeof(BranchData))
        tree.at[0].vacant = NONE
    root = tree.at
    if _best_child(root, box) == NONE:
        # It has no branches left.
        root.height = 0
    if root.height > 0 and _may_stay(root, box, _box_round(root)):
        _append_child(root, ~item, box)
    else:
        _put_below(tree, root, ~item, box)
    if root.count == FORK:
        _split_root(tree)


def _may_stay(root: Branch, box: Box, whole: Box) -> bint:
    staying: cython.int = 0
    for place in range(root.count):
        staying += root.children[place] < 0
    return staying < FORK // 4 and 2 * girth(box) > girth(whole)


def _split_root(tree: Tree) -> void:
    root = tree.at
    whole = _box_round(root)
    index = _new_branch(tree)
    moved = tree.at + index
    moved[0] = root[0]
    root.count = 0
    root.height += 1
    for place in range(FORK - 1, -1, -1):
        if moved.children[place] < 0 and (
            moved.height > 0 or _may_stay(root, child_box(moved, place), whole)
        ):
            _append_child(root, moved.children[place], child_box(moved, place))
            _drop_child(moved, place)
    _append_child(root, index, whole)
    _split_child(tree, root, root.count - 1)


def _put_below(tree: Tree, branch: Branch, child: Index, box: Box) -> void:
    """It may leave the branch full."""
    place = _best_child(branch, box)
    if place == NONE:
        _append_child(branch, child, box)
        return
    set_child(branch, place, branch.children[place], join(child_box(branch, place), box))
    _put_below(tree, tree.at + branch.children[place], child, box)
    if tree.at[branch.children[place]].count == FORK:
        _split_child(tree, branch, place)


def _best_child(branch: Branch, box: Box) -> cython.int:
    """The branch whose squared girth grows least, or NONE. Unlike area, that tells thin boxes apart."""
    best: cython.int = NONE
    least = INFINITY
    for place in range(branch.count if branch.height else 0):
        before = girth(child_box(branch, place))
        growth = squared(girth(join(child_box(branch, place), box))) - 0.999 * squared(before)
        if growth < least and branch.children[place] >= 0:
            best, least = place, growth
    return best


def _split_child(tree: Tree, parent: Branch, place: cython.int) -> void:
    """Across whichever axis, and at whichever place, leaves the two boxes smallest."""
    branch = tree.at + parent.children[place]
    _sort_children(branch, vec(1, 0))
    across_x = _girths_if_cut(branch, _best_cut(branch))
    _sort_children(branch, vec(0, 1))
    if across_x < _girths_if_cut(branch, _best_cut(branch)):
        _sort_children(branch, vec(1, 0))
    cut = _best_cut(branch)
    index = _new_branch(tree)
    sibling = tree.at + index
    sibling.count = 0
    sibling.height = branch.height
    for moved in range(cut, branch.count):
        _append_child(sibling, branch.children[moved], child_box(branch, moved))
    branch.count = cut
    set_child(parent, place, parent.children[place], _box_round(branch))
    _append_child(parent, index, _box_round(sibling))


def _sort_children(branch: Branch, axis: Vec) -> void:
    for end in range(1, branch.count):
        child, box = branch.children[end], child_box(branch, end)
        at = end
        while at > 0 and dot(middle(box), axis) < dot(middle(child_box(branch, at - 1)), axis):
            set_child(branch, at, branch.children[at - 1], child_box(branch, at - 1))
            at -= 1
        set_child(branch, at, child, box)


def _best_cut(branch: Branch) -> cython.int:
    best = branch.count // 2
    for cut in range(branch.count // 3, branch.count - branch.count // 3 + 1):
        if _girths_if_cut(branch, cut) < _girths_if_cut(branch, best):
            best = cut
    return best


def _girths_if_cut(branch: Branch, cut: cython.int) -> double:
    return girth(_box_between(branch, 0, cut)) + girth(_box_between(branch, cut, branch.count))


def take_item(tree: Tree, item: Index, box: Box) -> void:
    """The box is the one that it was put in with. Branches are dropped only when they are empty."""
    _take_below(tree, tree.at, item, box)


def _take_below(tree: Tree, branch: Branch, item: Index, box: Box) -> bint:
    for place in range(branch.count):
        child = branch.children[place]
        if child == ~item:
            _drop_child(branch, place)
            return True
        if (
            child >= 0
            and contains(child_box(branch, place), box)
            and _take_below(tree, tree.at + child, item, box)
        ):
            if tree.at[child].count:
                set_child(branch, place, branch.children[place], _box_round(tree.at + child))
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
    count: Index = 0
    places = _overlapping(branch, box)
    while places:
        child = branch.children[lowest_bit(places)]
        places &= places - 1
        if child < 0:
            found[count] = ~child
            count += 1
        elif places:
            count += _find_below(tree, tree.at + child, box, found + count)
        else:
            branch = tree.at + child
            places = _overlapping(branch, box)
    return count


def _overlapping(branch: Branch, box: Box) -> uint:
    """A bit for each child that does. Testing the empty places too is quicker than guessing how many."""
    apart: uint = 0
    for index in range(FORK // WIDTH):
        first = index * WIDTH
        across: Lanes = greater(
            lanes_at(branch.low_x + first) - box.high.x,
            all_lanes(box.low.x) - lanes_at(branch.high_x + first),
        )
        down: Lanes = greater(
            lanes_at(branch.low_y + first) - box.high.y,
            all_lanes(box.low.y) - lanes_at(branch.high_y + first),
        )
        apart |= bits_below(all_lanes(0), greater(across, down)) << first
    return ~apart & ((1 << branch.count) - 1)


def _new_branch(tree: Tree) -> Index:
    index = tree.at[0].vacant
    if index == NONE:
        memset(tree.at + tree.count, 0, sizeof(BranchData))
        tree.count += 1
        return tree.count - 1
    tree.at[0].vacant = tree.at[index].vacant
    return index


def _append_child(branch: Branch, child: Index, box: Box) -> void:
    set_child(branch, branch.count, child, box)
    branch.count += 1


def _drop_child(branch: Branch, place: cython.int) -> void:
    branch.count -= 1
    set_child(branch, place, branch.children[branch.count], child_box(branch, branch.count))


def _box_round(branch: Branch) -> Box:
    return _box_between(branch, 0, branch.count)


def _box_between(branch: Branch, first: cython.int, end: cython.int) -> Box:
    box = child_box(branch, first)
    for place in range(first + 1, end):
        box = join(box, child_box(branch, place))
    return box
