from playwright.sync_api import expect

from bitlab.exercises import catalogue


def test_the_capstone_widgets_work_by_mouse_and_keyboard(notebook):
    output = notebook.run("from bitlab.widgets.saves import *\ngame = GameState()\ngame")
    output.get_by_role("button", name="antenna").click()
    expect(output).to_contain_text('"parts": 79')
    output.get_by_role("button", name="cell 0,").focus()
    for key in ("ArrowDown", "ArrowRight", "Space"):
        notebook.page.keyboard.press(key)
    assert notebook.value("game.state['board'][9]") == "5"

    design = catalogue()["small_save_code"].solution_source
    output = notebook.run(f"{design}\nMemoryCard(small_save, small_load)")
    output.get_by_role("button", name="New game").click()
    expect(output.get_by_role("button", name="0", exact=True)).to_have_count(17)
    output.get_by_role("button", name="jetpack").click()
    expect(output.get_by_role("button", name="64", exact=True)).to_be_visible()
    expect(output).to_contain_text("Everything came back")
    output.get_by_role("button", name="64", exact=True).click()
    expect(output).to_contain_text("went in as 64 and came back as 65")
