from playwright.sync_api import expect


def test_lesson_01s_widgets_work_by_mouse_and_by_keyboard(notebook):
    notebook.run(
        "from bitlab.exercises import catalogue\n"
        "from bitlab.widgets.digit import Digit, Spinner, Switchboard\n"
        "from bitlab.widgets.wheel import Wheel\n"
        "right = {name: e.solution for name, e in catalogue().items()}"
    )

    digit = notebook.run("Digit(6)")
    digit.get_by_role("button", name="lamp 0, off").click()
    expect(digit).to_contain_text("draw the digit 7")
    digit.get_by_role("button", name="lamp 0, on").press("Enter")
    expect(digit).to_contain_text("draw the digit 1")

    board = notebook.run("Switchboard(right['set_bit'], right['clear_bit'], right['flip_bit'])")
    clear = board.get_by_role("button", name="clear_bit")
    clear.press("Enter")
    expect(clear).to_have_attribute("aria-pressed", "true")
    board.get_by_role("button", name="lamp 5, on").press("Space")
    expect(board).to_contain_text("clear_bit(63, 5) gave 31")
    board.get_by_role("button", name="Count up").click()
    expect(board).to_contain_text("Your functions drew the digit 1")

    spinner = notebook.run("Spinner(right['spin_ring'])")
    spinner.get_by_role("button", name="Spin one step").press("Enter")
    expect(spinner).to_contain_text("make the number 134")

    wheel = notebook.run("Wheel(0)")
    wheel.get_by_role("button", name="Subtract 1").press("Enter")
    expect(wheel).to_contain_text("-8 + 4 + 2 + 1 = -1")
