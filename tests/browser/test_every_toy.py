"""What holds for all widgets and games in Lab: their keys, their boxes, and their kernel's end."""

import json
import re
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from bitlab.draw.markup import RUN_TO_PLAY
from tests.browser.lab import PANEL

IMPORTS = """from bitlab import tiled
from bitlab.widgets import BitRow, Together
from bitlab.widgets.floats import FloatBits
from bitlab.widgets.maps import Wreck
from bitlab.widgets.pills import PillGame
from bitlab.widgets.shapes import Inventory
"""
GAMES = ["Inventory()", "PillGame()", "Wreck(tiled.load('data/moonkeep.tmx'))"]

RECORD_ACTIONS = f"""() => {{
    window.sent = [];
    {PANEL}.sessionContext.session.kernel.anyMessage.connect((_, {{msg, direction}}) => {{
        const action = msg.content.data?.content?.action;
        if (direction === "send" && action) sent.push(action);
    }});
}}"""
LABS_KEYS = """() => jupyterapp.commands.keyBindings
    .filter(({ selector }) => selector.includes("jp-Notebook"))
    .flatMap(({ keys }) => keys.map((key) => key.toLowerCase()))"""


def keys_of(output):
    return json.loads(output.locator("[data-keys]").get_attribute("data-keys"))


def test_a_games_keys_outlast_every_button_and_its_letters_are_not_labs(notebook):
    page = notebook.page
    notebook.run(IMPORTS)
    page.evaluate(RECORD_ACTIONS)
    for game in GAMES:
        output = notebook.run(game)
        letters = {key for key in keys_of(output) if key.isalpha() and len(key) == 1}
        labs = page.evaluate(LABS_KEYS)
        assert letters and letters.isdisjoint(labs) and "r" in labs
        buttons = output.get_by_role("button")
        for i in range(buttons.count()):
            buttons.nth(i % buttons.count()).click()
            notebook.value("0")
            page.evaluate("sent.length = 0")
            tried = {key: does for key, does in keys_of(output).items() if key in (" ", "ArrowUp")}
            for key in reversed(tried):  # Space first, while the button is fresh
                page.keyboard.press(key)
            sent = [action for action in page.evaluate("sent") if action != "tick"]
            assert sent == [*reversed(tried.values())], (game, i)
            notebook.value("0")


def test_a_stored_game_names_no_keys(lab):
    stored = lab.open("04_shapes.ipynb").output_of("Inventory()").locator(".bitlab").first
    expect(stored).to_contain_text(re.compile(f"^{RUN_TO_PLAY}"))
    expect(stored).not_to_contain_text(re.compile("turns|keys|click", re.IGNORECASE))


def test_a_picture_saved_by_an_earlier_release_opens_without_its_controls(lab, server):
    old = (Path(__file__).parent / "numbers_game_59eae2d.html").read_text(encoding="utf-8").strip()
    name = server.new_notebook("NumbersGame()", bitlab={"lesson": "10"})
    notebook = nbformat.read(server.folder / name, 4)
    notebook.cells[0].outputs = [nbformat.v4.new_output("display_data", {"text/html": old})]
    nbformat.write(notebook, server.folder / name)
    for _ in range(2):  # as that release left it, and after saving it again
        picture = lab.open(name).output_of("NumbersGame").locator(".bitlab").first
        expect(picture).to_contain_text(re.compile(f"^{RUN_TO_PLAY}New game.*target"))
        expect(picture).not_to_contain_text(re.compile("press Enter|make it live"))
        expect(picture.locator("[style*='border:']", has_text="New game")).to_have_count(0)
        expect(picture.locator("label [style*=border]")).to_have_count(0)
        lab.save()


@pytest.mark.parametrize(
    ("source", "hint"), [("Inventory()", "T turns"), ("PillGame()", "one step")]
)
def test_keys_are_named_only_while_they_reach_the_game(notebook, source, hint):
    live = notebook.run(IMPORTS + source)
    expect(live.get_by_text("keys appear here")).to_be_visible()
    expect(live.get_by_text(hint)).to_be_hidden()
    live.locator(".bitlab-live svg").click(position={"x": 5, "y": 5})
    expect(live.get_by_text(hint)).to_be_visible()
    expect(live.get_by_text("keys appear here")).to_be_hidden()


def test_one_more_space_leaves_a_win_on_the_screen(notebook):
    game = notebook.run(IMPORTS + "toy = PillGame(puzzle='B B B B . . . .')\ntoy")
    game.get_by_role("button", name="Play", exact=True).click()
    expect(game).to_contain_text("Cured!")
    notebook.page.keyboard.press("Space")
    assert notebook.value("toy.game.state") == "'won'"


def test_a_box_shows_what_was_kept_even_if_that_is_what_it_had(notebook):
    output = notebook.run(IMPORTS + "Together(FloatBits(2048, width=16), BitRow(7))")
    float_box, row_box = output.get_by_role("textbox").first, output.get_by_role("textbox").last
    for box, typed, kept in [(float_box, "2049", "2048"), (row_box, "0b111", "7")] * 2:
        box.fill(typed)
        box.press("Enter")
        expect(box).to_have_value(kept)
    expect(output).to_contain_text("2049 is stored as 2048.")


@pytest.mark.parametrize(
    "ending",
    [
        "session.restartKernel()",
        "session.shutdown()",
        "session.changeKernel({name: 'python3'})",
        "session.session.kernel.requestExecute({code: 'import os; os._exit(1)'})",
    ],
    ids=lambda ending: re.findall(r"(\w+)\(", ending)[0],
)
def test_a_widget_says_when_its_kernel_has_ended(lab, ending):
    output = lab.blank().run(IMPORTS + "Together(PillGame(), BitRow())")
    output.get_by_role("button", name="Play", exact=True).click()
    notices = output.get_by_text("Run All Cells")
    expect(output.locator("[data-tick]")).to_have_count(1)
    expect(notices).to_have_count(0)
    lab.page.evaluate(f"async () => {{ const session = {PANEL}.sessionContext; await {ending} }}")
    expect(notices).to_have_count(2)
    expect(output.locator(".bitlab-live[inert]")).to_have_count(2)
