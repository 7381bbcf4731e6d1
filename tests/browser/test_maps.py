from playwright.sync_api import expect

from bitlab.course.lessons import NOTEBOOKS
from bitlab.widgets.maps import MAX_UPLOAD
from tests.tiled.maps import H, layer, save, tmx

IMPORTS = "from bitlab import tiled\nfrom bitlab.widgets.maps import *\n"


def test_tiles_are_picked_and_flipped_by_mouse_and_by_keyboard(notebook):
    keys = notebook.page.keyboard
    wreck = notebook.run(IMPORTS + 'level = tiled.load("data/moonkeep.tmx")\nWreck(level)')
    status = wreck.get_by_role("status")
    for side, column in (0, 6), (1, 17):
        picture = wreck.locator("[data-point] svg").nth(side)
        box = picture.bounding_box()
        x, y = box["width"] * (column + 0.9) / 18, box["height"] * 7.1 / 14
        picture.click(position={"x": x, "y": y})
        expect(status).to_contain_text(f"Column {column}, row 7")
    for key in "ArrowUp", "ArrowLeft", "Enter", "Space":
        keys.press(key)
    expect(status).to_contain_text("Column 16, row 6")
    keys.press("n")
    expect(status).to_contain_text("Column 17, row 6")
    keys.press("Tab")
    keys.press("Enter")
    expect(wreck.get_by_role("button", name="Outline")).to_have_attribute("aria-pressed", "true")

    rescue = notebook.run("def tile_id(gid):\n    return gid % 2**28\nRescue(level, tile_id)")
    rescue.get_by_role("application").press("ArrowLeft")
    expect(rescue).to_contain_text("Column 10, row 7")

    tile = notebook.run("FlagTile(5)")
    tile.get_by_role("button", name="as is").press("ArrowRight")
    keys.press("Enter")
    expect(tile.get_by_role("status")).to_have_text("tile 5, 90° clockwise")
    tile.get_by_role("button", name="bit 29").click()
    expect(tile.get_by_role("status")).to_have_text("tile 5, left-right mirror")


def test_a_map_is_opened_by_path_and_by_upload_up_to_the_limit(notebook, tmp_path):
    opener = notebook.run(IMPORTS + "OpenMap()")
    path, chooser = opener.get_by_label("Path to a map"), opener.get_by_label("upload it")
    path.fill("<i>gone.tmx")
    path.press("Enter")
    expect(opener.get_by_role("alert")).to_have_text("<i>gone.tmx: no such file.")

    empty = save(tmp_path, {"empty.png": b""})
    chooser.set_input_files([empty, *(NOTEBOOKS / "data").glob("moonkeep*")])
    expect(opener).to_contain_text("175 of 568 tiles")
    expect(opener.get_by_role("alert")).to_have_count(0)

    big = tmx(layer([[H | 7] * 900] * 1000), width=900, height=1000)
    chooser.set_input_files(save(tmp_path, {"big.tmx": big.ljust(MAX_UPLOAD)}))
    expect(opener).to_contain_text("900,000 of 900,000 tiles")
    chooser.set_input_files(save(tmp_path, {"big.tmx": big.ljust(MAX_UPLOAD + 1)}))
    expect(opener).to_contain_text("One upload can hold 10 MB")
