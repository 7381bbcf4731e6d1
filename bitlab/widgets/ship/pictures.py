"""Lesson 14's screen: a ship, drawn wherever rounding has left its corners."""

import random
from collections.abc import Callable, Sequence

from bitlab.draw.markup import Html, tag
from bitlab.draw.palette import AMBER, CORAL, DUSK, INK, MIST, MONO, PINK, SKY, STEEL
from bitlab.draw.svg import centred, screen, words

Point = tuple[float, float]  # in metres from the middle of the screen, with y upwards

HEADING = (0.96, 0.28)  # one metre forwards
_WIDTH, _HEIGHT, _METRE = 290, 232, 60  # in pixels


def _part(*half: Point) -> list[Point]:
    """A shape from its upper half, turned to the heading."""
    cos, sin = HEADING
    both = [*half, *((x, -y) for x, y in reversed(half) if y)]
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in both]


_PARTS = [
    (CORAL, _part((-1.05, 0.22), (-1.4, 0.27), (-1.95, 0))),
    (AMBER, _part((-1.05, 0.12), (-1.3, 0.13), (-1.55, 0))),
    (PINK, _part((0.2, 0.3), (-0.7, 0.92), (-1.25, 0.98), (-0.85, 0.3))),
    (STEEL, _part((-0.8, 0.18), (-1.12, 0.28))),
    (MIST, _part((1.75, 0), (1.3, 0.27), (0.6, 0.44), (-0.3, 0.44), (-0.9, 0.3))),
    (PINK, _part((1.75, 0), (1.3, 0.27))),
    (SKY, _part((0.95, 0), (0.8, 0.2), (0.45, 0.22), (0.3, 0))),
]
CORNERS = [corner for _, corners in _PARTS for corner in corners]

_rng = random.Random(14)
_STARS = [(_rng.random() * _WIDTH, _rng.random() * _HEIGHT, 0.3 + n % 3 * 0.3) for n in range(27)]


def _stars(flown: float) -> list[Html]:
    """Nearer stars are bigger, and slide past sooner."""
    across, up = (flown * _METRE * part for part in HEADING)
    return [
        tag(
            "circle",
            cx=f"{(x - across * size) % _WIDTH:.1f}",
            cy=f"{(y + up * size) % _HEIGHT:.1f}",
            r=f"{size + 0.4:.1f}",
            fill=STEEL,
        )
        for x, y, size in _STARS
    ]


def _lattice(gap: float) -> Html | None:
    """Lines a gap apart, once they are far enough apart to be seen."""
    step = gap * _METRE
    if step < 3:
        return None
    count = int(_WIDTH / 2 / step)
    offsets = [n * step for n in range(-count, count + 1)]
    lines = [f"M{_WIDTH / 2 + at:g} 0v{_HEIGHT}" for at in offsets]
    lines += [f"M0 {_HEIGHT / 2 + at:g}h{_WIDTH}" for at in offsets if abs(at) < _HEIGHT / 2]
    return tag("path", d="".join(lines), stroke=DUSK, stroke_width=f"{min(step / 6, 1.5):g}")


def _ship(place: Callable[[Point], Point], **style: object) -> list[Html]:
    def outline(corners: list[Point]) -> str:
        places = map(place, corners)
        pixels = [
            f"{_WIDTH / 2 + x * _METRE:.1f} {_HEIGHT / 2 - y * _METRE:.1f}" for x, y in places
        ]
        return f"M{'L'.join(pixels)}z"

    return [
        tag("path", d=outline(corners), **{"fill": color, "stroke": color} | style)
        for color, corners in _PARTS
    ]


def window(title: str, seen: Sequence[Point] | None, flown: float, gap: float) -> Html:
    """`seen` is where each of CORNERS is drawn, or None if there is no ship to show."""
    if seen is None:
        news = "No ship in sight"
        ship = _ship(lambda corner: corner, fill=INK, stroke=STEEL, stroke_dasharray="3 3")
    else:
        places = dict(zip(CORNERS, seen, strict=True))
        errors = (abs(a - b) for pair in places.items() for a, b in zip(*pair, strict=True))
        news = f"Worst corner: {max(errors) * 1000:,.2f} mm out"
        ship = _ship(places.__getitem__, stroke_linejoin="round")
    return screen(
        _WIDTH,
        _HEIGHT,
        f"A ship in {title}. {news}",
        _lattice(gap),
        _stars(flown),
        ship,
        [tag("rect", y=y, width=_WIDTH, height=28, rx=8, fill=INK) for y in (0, _HEIGHT - 28)],
        words(title, 12, 19, 13, font_weight="bold"),
        centred(news, _WIDTH / 2, _HEIGHT - 10, font_family=MONO),
    )
