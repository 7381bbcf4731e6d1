import base64
import io
import json
import os
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from bitlab import tiled
from bitlab.course.lessons import NOTEBOOKS
from bitlab.draw.palette import AMBER, INK
from bitlab.exercises import catalogue
from bitlab.tiled.rendering import render_part
from bitlab.widgets.maps import FlagTile, OpenMap, Rescue, Shrunk, Wreck
from bitlab.widgets.maps.games import MAX_DIFFERENT_IDS
from tests.cells import run_cell
from tests.tiled.maps import (
    HEX,
    H,
    V,
    chunked_layer,
    layer,
    noise,
    objects,
    png,
    save,
    tileset,
    tmx,
)

DATA = NOTEBOOKS / "data"
LEVEL = tiled.load(DATA / "moonkeep.tmx")
LEVEL_FILES = {path.name: path.read_bytes() for path in DATA.glob("moonkeep*")}
NAMES = ("tile_id", "tile_flips", "orient_tile")


def answers(source=""):
    """The three solutions, with any of them replaced by `source`."""
    solutions = [catalogue()[name].solution_source for name in NAMES]
    cell = run_cell("\n\n".join([*solutions, source]))
    return [cell[name] for name in NAMES]


def pictures(widget):
    found = re.findall(r'href="data:image/\w+;base64,([^"]*)"', widget._html)
    return [np.array(Image.open(io.BytesIO(base64.b64decode(it))).convert("RGBA")) for it in found]


def outlines(widget):
    """The corners of each outline in the first picture, which must have a dark edge."""
    path = re.search(f'<path d="([^"]*)" fill="none" stroke="{AMBER}"', widget._html)[1]
    assert f'<path d="{path}" fill="none" stroke="{INK}"' in widget._html
    return re.findall("M(.*?)z", path)


def click(widget, column, row):
    widget.act("point", f"{(column + 0.5) / 18},{(row + 0.5) / 14}")


def upload(widget, files):
    widget.act("upload", json.dumps(list(files)), *map(memoryview, files.values()))


def test_flags_can_be_toggled_chosen_and_typed():
    tile = FlagTile(HEX | 5)
    tile.act("toggle", "31")
    assert "tile 5, left-right mirror" in tile._html
    tile.act("orient", "3")
    assert tile.value == 0x7000_0005 and "tile 5, 270° clockwise" in tile._html
    tile.act("type", "3221225687")
    assert "tile 215, 180°" in tile._html


def test_the_wreck_shows_both_pictures_and_counts_the_damage():
    wreck = Wreck(LEVEL)
    right, wrecked = pictures(wreck)[:2]
    assert np.array_equal(right, tiled.render(LEVEL))
    assert np.array_equal(wrecked, tiled.render(LEVEL, through_float32=True))
    assert "175 of 568 tiles are wrong" in wreck._html


def test_the_level_uses_all_eight_orientations_and_stores_no_png():
    assert {int(n) for it in LEVEL.layers for n in np.unique(it.gids >> 29)} == set(range(8))
    for widget in Wreck(LEVEL), Rescue(LEVEL, *answers()), Rescue(LEVEL, answers()[0]):
        assert set(re.findall(r"data:image/(\w+)", widget._html)) == {"bmp"}


@pytest.mark.parametrize(
    ("cell", "story"),
    [
        ((6, 7), "tile 110 (left-right mirror) becomes an empty cell"),
        ((5, 10), "tile 110 (top-bottom mirror) becomes tile 128 (top-bottom mirror)"),
        ((1, 7), "becomes a tile that does not exist"),
        ((5, 7), "tile 110 stays as it is"),
    ],
)
def test_a_click_tells_what_became_of_a_tile(cell, story):
    wreck = Wreck(LEVEL)
    click(wreck, *cell)
    assert wreck.cursor == cell and story in wreck._html


def test_the_lost_bits_are_marked_and_another_layer_can_be_chosen():
    wreck = Wreck(LEVEL)
    click(wreck, 6, 7)
    assert wreck._html.count(">^<") == (110).bit_count()
    wreck.act("layer", "0")
    assert "No bit changed" in wreck._html


def test_the_cursor_moves_by_keys_and_stays_on_the_map():
    wreck = Wreck(LEVEL)
    wreck.act("point", "1,1")
    for key in "right", "down", "left", "up", "up":
        wreck.act(key)
    assert wreck.cursor == (16, 11)


def test_next_goes_round_every_wrong_cell_and_outline_marks_them():
    wrong = np.any([it.gids >> 28 for it in LEVEL.layers], axis=0)
    wreck, visited = Wreck(LEVEL), set()
    for _ in range(wrong.sum()):
        wreck.on_next("")
        visited.add(wreck.cursor[::-1])
    assert visited == set(map(tuple, np.argwhere(wrong).tolist()))
    assert not outlines(wreck)
    wreck.act("outline")
    assert len(outlines(wreck)) == wrong.sum()
    assert "96 112 112 112 112 128 96 128" in outlines(wreck)


def test_tile_objects_are_counted_drawn_picked_and_outlined(tmp_path):
    wide = {"gid": H | 2, "x": 8, "y": 12, "width": 20, "height": 4}
    others = {"gid": 1, "x": 16, "y": 12}, {"gid": V | 3, "x": -90, "y": 900}, {"template": "a.tx"}
    text = tmx(tileset(), objects(wide, *others), width=18, height=14)
    tile_map = tiled.load(save(tmp_path, {"a.tmx": text, "art.png": noise(8, 8)}))
    wreck = Wreck(tile_map)
    assert "2 of 3 tiles are wrong" in wreck._html and "1 object made from" in wreck._html
    right, wrecked = pictures(wreck)[:2]
    assert (right != wrecked).any(axis=2).sum() == (20 - 4) * 4
    assert wreck.cursor == (0, 13) and "tile 3 (top-bottom mirror) becomes" in wreck._html
    wreck.act("next")
    assert wreck.cursor == (4, 2) and "tile 2 (left-right mirror) becomes" in wreck._html
    for column, story in (2, "tile 2"), (6, "tile 2"), (1, "is empty"), (7, "is empty"):
        click(wreck, column, 2)
        assert re.search(f"Column {column}, row 2:? {story}", wreck._html)
    wreck.act("outline")
    assert outlines(wreck) == ["8 8 28 8 28 12 8 12"]
    assert "All 3 tiles are right" in Rescue(tile_map, *answers())._html
    assert "2 of 3 tiles face the wrong way" in Rescue(tile_map, answers()[0])._html


@pytest.mark.parametrize("shape", [{}, {"infinite": 1}, {"orientation": "isometric"}])
def test_objects_without_art_are_shown_as_ids(shape):
    opener = OpenMap()
    upload(opener, {"a.tmx": tmx(objects({"gid": H | 2, "x": 4, "y": 8}), **shape).encode()})
    assert "1 of 1 tiles" in opener._html and "row 1: tile 2" in opener._html
    assert not np.array_equal(*pictures(opener)[:2])


def test_a_public_map_of_objects_alone():
    if not os.environ.get("BITLAB_TILED_MAPS"):
        pytest.skip("set BITLAB_TILED_MAPS to a folder of maps with a truth.json")
    path = Path(os.environ["BITLAB_TILED_MAPS"], "tiled/examples/sticker-knight/map/sandbox.tmx")
    assert "13 of 103 tiles are wrong" in OpenMap(path=path)._html


def test_an_id_that_lands_in_a_missing_tileset_is_not_said_to_name_nothing(tmp_path):
    text = tmx(tileset(), tileset("gone.png", firstgid=128), layer([[V | 100] * 2] * 2))
    wreck = Wreck(tiled.load(save(tmp_path, {"a.tmx": text, "art.png": noise(400, 4)})))
    assert "becomes tile 128" in wreck._html and "grid of IDs" not in wreck._html


@pytest.mark.parametrize(("extra", "message"), [(0, "All 20,000 tiles"), (1, "over 20,000")])
def test_the_limit_on_different_ids_is_exact(tmp_path, extra, message):
    gids = [range(MAX_DIFFERENT_IDS + extra + 1)]
    path = save(tmp_path, {"a.tmx": tmx(layer(gids), width=len(gids[0]), height=1)})
    assert message in Rescue(tiled.load(path), answers()[0])._html


def test_a_layer_that_has_nothing_under_the_cursor_is_not_chosen():
    wreck = Wreck(LEVEL)
    click(wreck, 6, 7)
    before = wreck._html
    for index in "4", "99":
        wreck.act("layer", index)
        assert wreck._html == before


def test_a_map_too_big_to_draw_whole_is_seen_through_a_window(tmp_path):
    chunks = {(-2000, -1000): [[1]], (500, 700): [[H | 2]]}
    text = tmx(tileset(), chunked_layer(chunks), chunked_layer({}), infinite=1)
    wreck = Wreck(tiled.load(save(tmp_path, {"a.tmx": text, "art.png": noise(8, 8)})))
    assert wreck.cursor == (500, 700) and "1 of 2 tiles" in wreck._html
    assert len(np.unique(pictures(wreck)[2].reshape(-1, 4), axis=0)) == 2
    wreck.act("jump", "0,0")
    assert "Column -2000, row -1000: tile 1 stays" in wreck._html
    wreck.act("right")
    assert "Column -1999, row -1000 is empty" in wreck._html


@pytest.mark.parametrize(("side", "cells"), [(4, (18, 14)), (48, (9, 7)), (500, (1, 1))])
def test_the_window_holds_fewer_cells_of_bigger_art(tmp_path, side, cells):
    parts = tileset(size=(side, side)), layer([[1] * 40] * 40)
    text = tmx(*parts, width=40, height=40, tilewidth=side, tileheight=side)
    wreck = Wreck(tiled.load(save(tmp_path, {"a.tmx": text, "art.png": noise(side, side)})))
    assert (wreck.window.width, wreck.window.height) == cells
    exact = render_part(wreck.tile_map, wreck.window).astype(int)
    assert np.abs(pictures(wreck)[0] - exact).mean() < 12  # noise is JPEG's worst case


def test_right_functions_draw_the_level_as_tiled_does():
    rescue = Rescue(LEVEL, *answers())
    assert np.array_equal(pictures(rescue)[1], tiled.render(LEVEL))
    assert "All 568 tiles are right" in rescue._html
    assert "175 of 568 tiles face the wrong way" in Rescue(LEVEL, answers()[0])._html


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def tile_id(gid): return gid", "175 of 568 tiles are wrong"),
        ("def tile_id(gid): return -(1 << 20000)", "568 of 568 tiles are wrong"),
        ("def tile_flips(gid): return gid >> 31, gid >> 30 & 1, 0", "27 of 568 tiles face"),
        ("def orient_tile(tile, h, v, d): return tile", "175 of 568 tiles face"),
        ("def tile_id(gid): ...", "Waiting for your"),
        ("def tile_id(gid): return 1 // 0", "ZeroDivisionError"),
        ("def tile_id(gid): return '<b>'", "needs a whole number"),
        ("def tile_flips(gid): return 1, 2", "this toy needs"),
        ("def orient_tile(tile, h, v, d): return tile[:1]", "flipped or turned"),
        ("def orient_tile(tile, h, v, d):\n  while True: pass", "orient_tile("),
    ],
)
def test_other_functions_show_their_effect_or_their_trouble(source, message):
    rescue = Rescue(LEVEL, *answers(source))
    for action, argument in ("point", "0.5,0.5"), ("next", ""), ("outline", ""):
        assert message in rescue._html
        rescue.act(action, argument)
    assert not any(np.array_equal(it, tiled.render(LEVEL)) for it in pictures(rescue)[1:])


def test_a_toy_given_a_path_says_what_it_needs():
    with pytest.raises(TypeError, match=r"tiled\.load"):
        Wreck("data/moonkeep.tmx")


def test_a_path_opens_in_quotes_too_and_can_be_reopened(tmp_path):
    path = save(tmp_path, {"my map.tmx": tmx(layer([[1, V | 1]] * 2))})
    opener = OpenMap()
    opener.act("path", f' "{path}" ')
    assert "2 of 4 tiles" in opener._html and "grid of IDs. This map has no tileset" in opener._html
    path.write_text(tmx(layer([[1, 2, 3]], "zlib")).replace("zlib", "lzma"), encoding="utf-8")
    opener.act("reopen")
    assert "my map.tmx: layer" in opener._html and "unknown compression" in opener._html
    assert not pictures(opener)


def test_unwritten_functions_hold_up_only_their_own_view():
    opener = OpenMap(*answers("def tile_id(gid): ..."), path=DATA / "moonkeep.tmx")
    assert "175 of 568" in opener._html and "Waiting" not in opener._html
    opener.act("compare", "your code")
    assert "Waiting for your" in opener._html


def test_the_learners_functions_redraw_each_map_that_is_opened():
    opener = OpenMap(*answers())
    opener.act("compare", "your code")
    upload(opener, LEVEL_FILES)
    assert "All 568 tiles are right" in opener._html
    upload(opener, {"hex.tmx": tmx(layer([[HEX | 3, H]] * 2), orientation="hexagonal").encode()})
    assert "All 4 tiles are right" in opener._html
    opener.act("compare", "float32")
    assert "2 of 4 tiles are wrong" in opener._html
    opener.act("next")
    assert "tile 3 (flags 0001) becomes an empty cell" in opener._html


@pytest.mark.parametrize("order", [("tmx", "tsx", "png"), ("png", "tmx", "tsx")])
def test_files_may_come_in_several_uploads(order):
    opener = OpenMap()
    for ending in order:
        assert ('role="alert"' in opener._html) == (ending != order[0])
        upload(opener, {name: it for name, it in LEVEL_FILES.items() if name.endswith(ending)})
    assert 'role="alert"' not in opener._html
    assert np.array_equal(pictures(opener)[0], tiled.render(LEVEL))


def test_a_second_maps_art_may_come_before_it():
    opener = OpenMap()
    upload(opener, {"a.tmx": tmx(tileset(), layer([[1, 2]] * 2)).encode()})
    for ending in "png", "tsx", "tmx":
        upload(opener, {name: it for name, it in LEVEL_FILES.items() if name.endswith(ending)})
    assert np.array_equal(pictures(opener)[0], tiled.render(LEVEL))


def test_the_same_map_again_keeps_its_art_and_shows_its_changes():
    opener, text = OpenMap(), tmx(tileset(), layer([[1, 2]] * 2))
    upload(opener, {"a.tmx": text.encode(), "b.tmx": text.encode(), "art.png": png(noise(8, 8))})
    upload(opener, {"A.tmx": text.replace("1,2", f"1,{H | 2}").encode()})
    assert "2 of 4 tiles" in opener._html and opener.tile_map.note == ""
    assert re.findall('"uploaded_map" data-arg="(.*?)"', opener._html) == ["b.tmx", "A.tmx"]


def test_a_second_map_does_not_borrow_the_first_ones_art():
    opener, text = OpenMap(), tmx(tileset(), layer([[1, 2]] * 2)).encode()
    upload(opener, {"a.tmx": text, "b.tmx": text, "art.png": png(noise(8, 8))})
    opener.act("uploaded_map", "b.tmx")
    assert (opener.tile_map.name, opener.tile_map.note) == ("b.tmx", "")
    upload(opener, {"c.tmx": text})
    assert "not among the uploaded files" in opener._html


def test_an_upload_that_was_too_big_to_send_says_what_to_do():
    opener = OpenMap()
    opener.act("upload", '["big.tmx"]')
    assert "One upload can hold 10 MB" in opener._html


def test_maps_with_nothing_to_draw_say_so():
    opener = OpenMap()
    upload(opener, {"a.tmx": tmx(infinite=1).encode()})
    assert "no cells" in opener._html
    upload(opener, {"a.tmx": tmx(objects({"x": 1})).encode()})
    assert "This map has no tiles." in opener._html
    upload(opener, {"a.tmx": tmx(tileset(), tilewidth=10**8).encode(), "art.png": png(noise(4, 4))})
    assert "pixels is over the limit" in opener._html


def test_names_from_a_map_stay_text():
    name = '"><i>$x$'
    good = tmx(tileset(name), layer([[1, 2]] * 2, name=name))
    opener = OpenMap()
    for text in good, good.replace("1,2", "1"), tmx(orientation=name):
        upload(opener, {f"{name}.tmx": text.encode(), f"{name}2.tmx": b""})
        stored = opener._repr_mimebundle_()["text/html"]
        assert "&lt;i&gt;" in opener._html and "<i>" not in opener._html + stored


@pytest.mark.parametrize(
    ("shrink", "grow", "survives"),
    [
        (catalogue()["shrink_gid"].solution, lambda n: n >> 20 << 28 | n & 0xFFFFF, True),
        (lambda gid: gid & 0xFFFFF, lambda n: n >> 20 << 28 | n & 0xFFFFF, False),
        (lambda gid: gid, lambda n: n, False),  # exact, but for the float between them
    ],
)
def test_only_gids_that_are_shrunk_whole_get_past_the_float(shrink, grow, survives):
    tiled_draws, game_draws = pictures(Shrunk(LEVEL, shrink, grow))[:2]
    assert np.array_equal(tiled_draws, game_draws) == survives
