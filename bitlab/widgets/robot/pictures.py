"""The robot's screen, with the list of its parts."""

from collections.abc import Sequence

from bitlab.draw.controls import action
from bitlab.draw.markup import Html, tag
from bitlab.draw.palette import DUSK, INK, MIST, MONO, STEEL
from bitlab.draw.robot import ART, PARTS, figure
from bitlab.draw.svg import screen

_STARS = ((24, 26), (58, 58), (84, 20), (196, 34), (226, 66), (238, 18), (18, 84))


def _entry(n: int, owned: bool, click: str) -> Html:
    name, y = PARTS[n], 12 + 23.5 * n
    color = ART[name][0][1]
    return tag(
        "g",
        tag("rect", x=262, y=y, width=146, height=21, rx=5, fill=color if owned else DUSK),
        tag("path", d=f"M272 {y + 11}l3 4l7-9", fill="none", stroke=INK, stroke_width=1.8)
        if owned
        else tag("circle", cx=277, cy=y + 11, r=1.5),
        tag("text", f"{name} ", x=290, y=y + 15),  # the space parts it from the value when read out
        tag("text", 1 << n, x=400, y=y + 15, text_anchor="end", font_family=MONO),
        fill=INK if owned else MIST,
        font_size=13,
        **action(click, n, label=f"{name} {1 << n}, {'on' if owned else 'off'}"),
    )


def robot(owned: Sequence[bool], *, click: str) -> Html:
    """The robot beside the list of its parts."""
    names = ", ".join(name for name, has in zip(PARTS, owned, strict=True) if has) or "no parts"
    return screen(
        420,
        210,
        f"A robot with {names}",
        [tag("circle", cx=x, cy=y, r=1.2, fill=STEEL) for x, y in _STARS],
        tag("rect", x=14, y=182, width=234, height=14, rx=4, fill=DUSK),
        tag("g", figure(owned), transform="translate(128)"),
        [_entry(n, owned[n], click) for n in range(len(PARTS))],
    )
