import re
from itertools import pairwise

import pytest

from bitlab import trees
from bitlab.draw.trees import picture, tree_with_bits


def places(html):
    return [(float(y), float(x)) for x, y in re.findall(r"translate\((\S+) (\S+)\)", html)]


def test_nodes_keep_their_order_and_never_overlap():
    for tree in trees.all_trees(6):
        drawn = places(tree_with_bits(tree))
        assert len(drawn) == 13 and drawn == sorted(drawn)
        assert all(b[1] - a[1] >= 24 for a, b in pairwise(drawn) if a[0] == b[0])
        for (_, x), children in zip(drawn, trees.child_numbers(tree), strict=True):
            assert not children or drawn[children[0]][1] < x < drawn[children[1]][1]


def test_labels_go_on_in_reading_order_as_text():
    html = tree_with_bits([[1], [1, 0]], ["×", "+", 3, 25, "<b>"])
    assert re.findall("<text[^>]*>([^<]*)", html) == ["×", "+", "3", "25", "&lt;b&gt;"]
    assert "<b>" not in html
    with pytest.raises(ValueError, match="5 nodes: give as many labels, not 1"):
        tree_with_bits([[1], [1, 0]], ["+"])


def test_the_smallest_and_the_deepest_trees_are_drawn():
    assert repr(picture([])) == "A lone leaf"
    assert len(places(tree_with_bits(trees.unrank(1000, 0)))) == 2001
