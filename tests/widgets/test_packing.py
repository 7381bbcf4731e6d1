import pytest

from bitlab.shapes import FULL, is_connected, rotate, slide, to_corner
from bitlab.widgets.shapes.packing import ITEMS, LEVELS, Packing, carried_to, handle


def placements(piece):
    found = set()
    for _ in range(4):
        piece = to_corner(rotate(piece))
        found |= {slide(piece, up, left) for up in range(4) for left in range(4)}
    return sorted(found)


def packings(bag, names):
    """Each way to put the named items into the bag, as {name: piece}."""
    if not names:
        yield {}
        return
    for piece in placements(ITEMS[names[0]]):
        if not bag & piece:
            yield from ({names[0]: piece, **rest} for rest in packings(bag | piece, names[1:]))


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_can_be_filled_exactly_but_not_without_turning(level):
    ways = list(packings(level.stones, level.items))
    assert ways
    assert sum(ways[0].values()) + level.stones == FULL
    assert all(any(to_corner(p) != ITEMS[name] for name, p in way.items()) for way in ways)


@pytest.mark.parametrize("piece", ITEMS.values(), ids=ITEMS)
def test_an_item_is_one_piece_and_can_be_carried_anywhere_that_it_can_lie(piece):
    assert is_connected(piece)
    assert handle(piece) & piece
    reachable = {slide(piece, up, left) for up in range(4) for left in range(4)}
    assert {carried_to(piece, position) for position in range(16)} == reachable


def test_the_next_item_skips_those_that_are_packed_and_goes_round():
    game = Packing(LEVELS[0])
    game.store()
    held = []
    for _ in range(4):
        game.hold_next()
        held.append(game.held)
    assert held == ["sword", "shield", "potion", "sword"]
