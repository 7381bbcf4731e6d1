"""The picture in a verdict on a board."""

from collections.abc import Mapping

from bitlab.checking import describe
from bitlab.draw.board import small_board
from bitlab.draw.markup import Html, beside, caption, stack
from bitlab.pills import Board


def compared(board: Board, columns: int, framed: Mapping[str, object]) -> Html:
    """The board under each title, with a frame round whichever of its cells the value names."""

    def figure(title: str, value: object) -> Html:
        items = value if isinstance(value, list | tuple | set) else [value]
        indices = {i for i in items if type(i) is int}
        inside = indices.intersection(range(len(board)))
        outside = describe(sorted(indices - inside), limit=40)
        note = caption(f"Off the board: `{outside}`") if indices != inside else None
        return stack(caption(title), small_board(board, columns, inside), note, gap=2)

    return beside(*(figure(title, value) for title, value in framed.items()))
