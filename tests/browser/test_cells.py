from playwright.sync_api import expect


def test_the_cell_and_the_paint_shop_work_by_mouse_and_by_keyboard(notebook):
    cell = notebook.run("from bitlab.widgets.cells import Cell, PaintShop\ncell = Cell(358)\ncell")
    cell.get_by_role("button", name="bit 0, color").click()
    expect(cell).to_contain_text("gray pill 22")
    cell.get_by_role("textbox", name="pill_id").fill("4095")
    notebook.page.keyboard.press("Enter")
    expect(cell).to_contain_text("gray pill 4095")
    cell.get_by_role("button", name="3 virus").press("Enter")
    expect(cell).to_contain_text("gray virus")
    assert notebook.value("cell.value") == "65535"

    shop = notebook.run("PaintShop(lambda c, k, i: c | k << 2 | i << 4, lambda x, c: x & ~3 | c)")
    brush = shop.get_by_role("button", name="1 black")
    brush.click()
    expect(brush).to_have_attribute("aria-pressed", "true")
    shop.get_by_role("button", name="cell 2, gray virus").press("Enter")
    expect(shop.get_by_role("button", name="cell 2, black virus")).to_be_focused()
