from playwright.sync_api import expect


def test_the_game_the_mask_and_the_solver_work_by_keyboard(notebook):
    game = notebook.run(
        "from bitlab.widgets.countdown import *\nNumbersGame([25, 50, 75, 100, 3, 6], 952)"
    )
    box = game.get_by_label("Your answer")
    box.press_sequentially("100 / 3")
    box.press("Enter")
    expect(game.get_by_role("alert")).to_contain_text("100 ÷ 3 is a fraction")
    box.fill("(6 + 3) x 100 + 50 = 950")
    box.press("Enter")
    expect(game).to_contain_text("2 away")
    expect(box).to_be_focused()
    game.get_by_role("button", name="Best answer").press("Enter")
    expect(game.get_by_role("img", name="÷ 25 as a tree")).to_be_visible()
    game.get_by_role("button", name="New game").press("Space")
    expect(box).to_have_value("")
    expect(game.get_by_role("img", name="Target 952")).to_have_count(0)

    picker = notebook.run("TileMask([25, 5, 5])")
    picker.get_by_role("button", name="bit 2, tile 5").press("ArrowRight")
    notebook.page.keyboard.press("Space")
    expect(picker).to_contain_text("picks [5]")

    solver = notebook.run(
        "from bitlab.countdown import splits\n"
        "SubsetSolver(lambda a, b: {a + b}, lambda mask: list(splits(mask)), [2, 3, 7])"
    )
    solver.get_by_role("button", name="bit 2, tile 7").press("Enter")
    expect(solver).to_contain_text("Missed: 2, such as 1.")
