"""What each of a tile's flags does, and the eight orientations that they give."""

from bitlab.draw.controls import action
from bitlab.draw.markup import Html, tag
from bitlab.draw.palette import AMBER, DUSK, INK, MIST, MONO, STEEL
from bitlab.draw.svg import centred, screen
from bitlab.draw.tiles import NAMES, flag_tile

_STEPS = (("D", 0b001, "swap axes"), ("H", 0b100, "left-right"), ("V", 0b010, "top-bottom"))


def flip_steps(flips: int) -> Html:
    """The tile as the tileset has it, and after each flag has had its turn."""
    parts, done = [flag_tile(58, 56, 80, 0), centred("in the tileset", 58, 114)], 0
    for n, (letter, bit, effect) in enumerate(_STEPS):
        x, on = 206 + 148 * n, bool(flips & bit)
        done |= flips & bit
        color = AMBER if on else STEEL
        parts += [
            centred(f"{letter} = {int(on)}", x - 74, 46, 13, fill=color, font_family=MONO),
            tag("path", d=f"M{x - 98} 58h46m-7-6l7 6l-7 6", stroke=color, fill="none"),
            flag_tile(x, 56, 80, done),
            centred(effect if on else "no change", x, 114, fill=color),
        ]
    return screen(560, 126, f"A flag on a pole, step by step. It ends up {NAMES[flips]}", parts)


def orientations(chosen: int, click: str) -> Html:
    """All eight, as buttons: the turns above and the mirrors below."""

    def entry(n: int, flips: int) -> Html:
        x, y, on = 8 + 137 * (n % 4), 8 + 76 * (n // 4), flips == chosen
        edge = {"stroke": AMBER, "stroke_width": 3} if on else {"stroke": DUSK}
        return tag(
            "g",
            tag("rect", x=x, y=y, width=132, height=70, rx=6, fill=INK, **edge),
            flag_tile(x + 36, y + 27, 40, flips),
            centred("HVD", x + 92, y + 23, fill=STEEL, font_family=MONO),
            " ",  # so that the three texts read as separate words
            centred(f"{flips:03b}", x + 92, y + 39, fill=AMBER if on else MIST, font_family=MONO),
            " ",
            centred(NAMES[flips], x + 66, y + 62),
            aria_pressed=str(on).lower(),
            **action(click, flips, label=f"HVD {flips:03b} {NAMES[flips]}"),
        )

    entries = [entry(n, flips) for n, flips in enumerate(NAMES)]
    return tag("div", screen(560, 162, "The eight orientations", entries), data_arrows="")
