from playwright.sync_api import expect

from bitlab.course.lessons import lessons


def test_the_float_widgets_work_by_mouse_and_keyboard(notebook):
    output = notebook.run("from bitlab.widgets.floats import *\nbits = FloatBits(3.5)\nbits")
    output.get_by_role("button", name="bit 31, sign").click()
    expect(output).to_contain_text("= −3.5")
    output.get_by_role("button", name="64", exact=True).click()
    expect(output.get_by_role("button", name="bit 63, sign")).to_be_visible()
    output.get_by_role("button", name="bit 0, mantissa").click()
    expect(output.get_by_label("number")).to_have_value("-3.5000000000000004")
    assert notebook.value("hex(bits.value)") == "'0xc00c000000000001'"
    output.get_by_label("number").fill("0.1")
    notebook.page.keyboard.press("Enter")
    expect(output).to_contain_text("= 0.10000000000000000555")
    assert notebook.value("bits.number") == "0.1"

    output = notebook.run("Window(200)")
    output.get_by_role("button", name="bit 30:").focus()
    notebook.page.keyboard.press("ArrowLeft")
    notebook.page.keyboard.press("Space")
    expect(output).to_contain_text("flags 1000, tile 256")

    output = notebook.run("Ruler(lambda n: n)")
    output.get_by_role("button", name="2²⁴").click()
    expect(output).to_contain_text("counted from 16,777,216")
    output.get_by_role("button", name="16777219").click()
    expect(output).to_contain_text("a float32 makes it 16,777,220")


def test_the_stock_int_box_rounds_as_the_lesson_says(notebook):
    source = next(c.source for c in lessons()["07"].read().cells if "IntText(" in c.source)
    output = notebook.run(f"from bitlab.widgets import Together\n{source}")
    expect(output.get_by_label("Text", exact=True)).to_have_value("15793596808644609")
    expect(output.get_by_label("IntText")).to_have_value("15793596808644608")
