from playwright.sync_api import expect


def test_lesson_03s_widgets_work_by_mouse_and_by_keyboard(notebook):
    notebook.run(
        "from bitlab.exercises import catalogue\n"
        "from bitlab.widgets.items import Ground, LootFilter\n"
        "right = {name: e.solution for name, e in catalogue().items()}\n"
        "features = ['load_error', 'weapon', 'magic']\n"
        "items = {'sword': ['weapon'], 'wand': ['weapon', 'magic'], 'ring': ['magic']}"
    )

    ground = notebook.run("Ground(features, items, 0b010)")
    ground.get_by_role("button", name="2 magic").click()
    expect(ground).to_contain_text("3 of 3 items kept")
    ground.get_by_role("button", name="all", exact=True).press("Enter")
    expect(ground).to_contain_text("1 of 3 items kept")
    ground.get_by_role("button", name="ring, left out").press("Enter")
    expect(ground).to_contain_text("The ring: magic.")

    toy = notebook.run("LootFilter(features, items, right['item_mask'], right['passes_filter'])")
    toy.get_by_role("button", name="magic, ignored").press("Enter")
    expect(toy).to_contain_text("2 of 3 items kept")
    notebook.page.keyboard.press("Enter")
    expect(toy.get_by_role("button", name="magic, banned")).to_be_focused()
    expect(toy.get_by_role("button", name="sword, kept")).to_be_visible()
