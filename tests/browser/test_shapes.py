import pytest
from playwright.sync_api import expect

IMPORTS = "from bitlab.widgets.shapes import Flood, Inventory, Mover, ShapeEditor\n"


def square(output, row, column):
    return output.get_by_role("button", name=f"row {row}, column {column},")


def test_drawing_275_by_clicks_and_working_the_other_grids(notebook):
    output = notebook.run(IMPORTS + "editor = ShapeEditor()\neditor")
    for row, column in ((0, 0), (0, 1), (1, 0), (2, 0)):
        square(output, row, column).click()
        expect(square(output, row, column)).to_have_attribute("aria-pressed", "true")
    expect(output).to_contain_text("1 + 2 + 16 + 256 = 275")
    box = output.get_by_label("number")
    expect(box).to_have_value("275")

    for key in ("ArrowUp", "ArrowLeft", "Space"):
        notebook.page.keyboard.press(key)
    expect(box).to_have_value(str(275 + 8192))
    box.fill("0x8000")
    box.press("Enter")
    expect(square(output, 3, 3)).to_have_attribute("aria-pressed", "true")
    assert notebook.value("editor.value") == "32768"

    output = notebook.run("def up(shape):\n    return shape << 4\nMover(1, up)")
    output.get_by_role("button", name="up", exact=True).press("Enter")
    expect(square(output, 1, 0)).to_have_attribute("aria-pressed", "true")

    output = notebook.run("Flood(0x0101, lambda wet: wet | wet << 4)")
    square(output, 1, 0).click()
    expect(output).to_contain_text("this shape is one piece")


def test_packing_by_mouse_and_by_keys_that_never_reach_lab(notebook):
    output = notebook.run(IMPORTS + "toy = Inventory()\ntoy")
    status = output.get_by_role("status")
    output.get_by_role("button", name="sword").click()
    expect(output.get_by_role("button", name="sword in hand")).to_be_visible()
    for news in ("something is in its way", "Refused"):
        output.locator('[data-act="square"][data-arg="7"]').click()
        expect(status).to_contain_text(news)
    output.locator('[data-act="square"][data-arg="4"]').click()
    notebook.page.mouse.down()
    expect(status).to_contain_text("Click again")  # a redraw must not lose this click
    notebook.page.mouse.up()
    expect(status).to_contain_text("bag | piece is 0x9911")

    sources = notebook.sources()
    notebook.page.evaluate(
        """() => {
            window.commandsRun = [];
            jupyterapp.commands.commandExecuted.connect((_, { id }) => commandsRun.push(id));
        }"""
    )
    # To Lab, these would add, cut, delete and convert cells, and the arrows are its too.
    keys = [*"abxddmr"]
    keys += ["n", "t", "ArrowDown", "ArrowLeft", "Space"]  # the boot
    keys += ["n", "ArrowLeft", "ArrowUp", "ArrowUp", "ArrowDown", "Space"]  # the shield
    keys += ["n", "t", "ArrowLeft", "ArrowUp", "ArrowUp", "ArrowUp", "Space"]  # the potion
    for key in keys:
        notebook.page.keyboard.press(key)
    expect(status).to_contain_text("all 16 bits are on")
    assert notebook.page.evaluate("commandsRun") == []
    assert notebook.sources() == sources

    output.get_by_role("button", name="2", exact=True).press("Space")
    expect(output).to_contain_text("Level 2: pack everything")


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_enter_and_space_pack_however_the_game_was_reached(notebook, key):
    output = notebook.run(IMPORTS + "toy = Inventory(fits=lambda bag, piece: True)\ntoy")
    level = output.get_by_role("button", name="2", exact=True)
    ways_in = [
        output.get_by_role("button", name="in hand").focus,  # where Tab arrives
        level.click,
        lambda: output.get_by_role("button", name="3", exact=True).press(key),
    ]
    for number, way_in in enumerate(ways_in, start=1):
        way_in()
        expect(output).to_contain_text(f"Level {number}: ")
        notebook.page.keyboard.press(key)
        assert notebook.value("toy.level, len(toy.game.packed)") == f"({number}, 1)"
