"""Lesson 12's arcade screens: a climb against the clock, and a robot that catches what falls."""

from collections.abc import Sequence

from bitlab.draw.controls import action
from bitlab.draw.markup import Html, tag
from bitlab.draw.palette import AMBER, CORAL, DUSK, INK, MINT, MIST, MONO, PINK, SKY, STEEL
from bitlab.draw.robot import PARTS, figure
from bitlab.draw.svg import centred, placed, screen, words

_FLOORS = (216, 176, 136, 96)
_LEFT, _RIGHT = 36, 224
_LANES = (60, 150, 240)

# Each thing's paths, around its middle.
_ART = {
    "coin": [
        ("M-15 0a15 15 0 1 1 30 0a15 15 0 1 1-30 0z", AMBER),
        ("M0-10l3 6.5l7 .8l-5.2 4.8l1.5 7l-6.3-3.6l-6.3 3.6l1.5-7l-5.2-4.8"
         "l7-.8z", INK),
    ],
    "potion": [
        ("M-4-13h8v6a12 12 0 1 1-8 0z", MINT),
        ("M-6-17h12v4h-12z", MIST),
        ("M-2-2h4v4h4v4h-4v4h-4v-4h-4v-4h4z", INK),
    ],
    "bomb": [
        ("M-13 4a13 13 0 1 1 26 0a13 13 0 1 1-26 0zM-4-13h8v6h-8z", CORAL),
        ("M0-13q2-7 9-5l-1 2q-5-1-6 3z", MIST),
        ("M-8 2a8 8 0 0 1 6-6l1 3a5 5 0 0 0-4 4z", INK),
    ],
}  # fmt: skip


def _player(x: float, y: float, scale: float) -> Html:
    """Lesson 02's robot, standing on this point."""
    body = figure([part in PARTS[:4] for part in PARTS], outlines=False)
    return placed(x, y - 182 * scale, tag("g", body, transform=f"scale({scale})"))


def _thing(name: str) -> list[Html]:
    return [tag("path", d=path, fill=color) for path, color in _ART[name]]


def _dial(title: str, value: object, x: int, color: str, **more: str) -> list[Html]:
    return [
        words(title, x, 22, 11, STEEL, font_family=MONO, **more),
        words(value, x, 42, 17, color, font_family=MONO, font_weight="bold", **more),
    ]


def _girder(y: int) -> Html:
    zigzag = "".join("l7 7l7-7" for _ in range(16))
    return tag("path", d=f"M18 {y}h224v7h-224z{zigzag}", fill="none", stroke=PINK)


def _ladder(x: int, top: int) -> Html:
    rungs = "".join(f"M{x - 6} {top + down}h12" for down in range(12, 40, 7))
    return tag("path", d=f"M{x - 6} {top + 7}v33m12 0v-33{rungs}", fill="none", stroke=SKY)


def climb(level: int, bonus: int, needed: int) -> Html:
    """A tower of girders, climbed as far as the bonus lasts."""
    done = min(bonus / needed, 1) * len(_FLOORS)
    floor = min(int(done), len(_FLOORS) - 1)
    along = (done - floor) * (_RIGHT - _LEFT)
    wins = bonus >= needed
    news = "Enough time" if wins else "Out of time"
    return screen(
        260,
        250,
        f"Level {level}, bonus {bonus}00. {news}",
        _dial("LEVEL", level, 18, MIST),
        _dial("BONUS", bonus * 100, 242, MINT if wins else CORAL, text_anchor="end"),
        [_girder(y) for y in _FLOORS],
        [_ladder(_LEFT if i % 2 else _RIGHT, y) for i, y in enumerate(_FLOORS[1:])],
        placed(_LEFT + 30, _FLOORS[-1] - 17, tag("g", _thing("coin"), transform="scale(.7)")),
        _player(_RIGHT - along if floor % 2 else _LEFT + along, _FLOORS[floor], 0.19),
        centred(news, 130, 241, 12, MIST if wins else CORAL),
    )


def cabinet(
    rows: Sequence[Sequence[str]], lane: int, *, score: int, health: int, time: object, over: bool
) -> Html:
    """`rows` are what is falling, nearest first. The nearest row can be clicked."""
    nearest = [
        placed(
            x,
            198,
            tag("rect", x=-36, y=-25, width=72, height=50, rx=8, fill=DUSK),
            _thing(name),
            **action("catch", i, label=f"Catch the {name}"),
        )
        for i, (x, name) in enumerate(zip(_LANES, rows[0], strict=True))
    ]
    coming = [
        placed(x, y, tag("g", _thing(name), transform=f"scale({scale})"), opacity=scale)
        for row, y, scale in zip(rows[1:], (146, 106), (0.75, 0.5), strict=True)
        for x, name in zip(_LANES, row, strict=True)
    ]
    ending = centred("GAME OVER", 150, 170, 28, AMBER, font_family=MONO, font_weight="bold")
    return screen(
        300,
        316,
        f"Score {score}, health {health}, time {time}" + ". Game over" * over,
        _dial("SCORE", f"{score:,}", 16, CORAL if score < 0 else AMBER),
        _dial("TIME", time, 284, SKY, text_anchor="end"),
        words(f"HEALTH {health}", 16, 67, 11, MIST, font_family=MONO),
        tag("rect", x=100, y=57, width=184, height=12, rx=3, fill=DUSK),
        tag("rect", x=100, y=57, width=f"{184 * health / 255:g}", height=12, rx=3, fill=MINT),
        ending if over else [coming, nearest],
        tag("rect", x=14, y=296, width=272, height=8, rx=4, fill=DUSK),
        _player(_LANES[lane], 296, 0.4),
    )
