"""`bitlab start`, the bit row, and saving and reopening, in real JupyterLab."""

import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from bitlab.course import saved
from bitlab.course.progress import read_progress
from bitlab.exercises import BUILT_IN
from tests.browser.lab import PANEL

ROW = "from bitlab.widgets import BitRow\nrow = BitRow(width=64)\nrow"


def bit(output, n):
    return output.get_by_role("button", name=f"bit {n}:")


def test_lab_is_on_loopback_behind_a_token_and_opens_on_lesson_00(lab, server):
    assert server.info["hostname"] == "127.0.0.1" and len(server.token) >= 32
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{server.url}api/contents")
    lab.page.goto(f"{server.url}?token={server.token}")
    expect(lab.page.get_by_role("heading", name="00 · Start here")).to_be_visible()
    lab.wait_until_idle()
    assert not lab.page.evaluate(
        "window.jupyterapp.hasPlugin('@jupyterlab/apputils-extension:announcements')"
    )


def test_all_64_bits_are_exact_both_ways_by_mouse_keyboard_and_typing(notebook):
    output = notebook.run(ROW)
    for n in (0, 53, 63):
        bit(output, n).click()
    assert notebook.value("row.value") == str(2**63 + 2**53 + 1)
    box = output.get_by_role("textbox")
    expect(box).to_have_value(str(2**63 + 2**53 + 1))
    assert output.evaluate(
        "e => [...e.querySelectorAll('div')].every(d => d.scrollWidth <= e.clientWidth)"
    )

    cells = notebook.sources()
    for key in ("ArrowRight", "Space", "ArrowDown", "Enter", "d", "d", "a", "m"):
        notebook.page.keyboard.press(key)
    expect(bit(output, 46)).to_have_attribute("aria-pressed", "true")
    expect(bit(output, 46)).to_be_focused()
    assert notebook.value("hex(row.value)") == "'0xc020400000000001'"
    assert notebook.sources() == cells

    notebook.page.keyboard.press("Tab")
    expect(box).to_be_focused()
    box.fill("0XFFFF_FFFF ffff_fffd")
    box.press("Enter")
    expect(box).to_have_value(str(2**64 - 3))
    box.fill("twelve")
    box.press("Enter")
    expect(output.get_by_role("alert")).to_contain_text("not a whole number")
    assert notebook.value("row.value") == str(2**64 - 3)

    notebook.run("row.value = 2**53 + 1")
    expect(box).to_have_value(str(2**53 + 1))
    expect(output.locator("[aria-pressed=true]")).to_have_count(2)


def test_a_widget_that_loads_after_anywidgets_deadline_still_works(lab):
    lab.blank().page.evaluate(
        """() => {
            const timeout = AbortSignal.timeout;
            const missed = { addEventListener: (_, fail) => { window.missed = true; fail(); } };
            AbortSignal.timeout = (ms) => (ms === 2000 ? missed : timeout.call(AbortSignal, ms));
        }"""
    )
    output = lab.run(f"{ROW}.value = 1\nrow")
    expect(output.get_by_role("textbox")).to_have_value("1")
    assert lab.page.evaluate("window.missed")
    bit(output, 3).click()
    expect(output.get_by_role("textbox")).to_have_value("9")


def test_a_row_links_to_a_stock_slider(notebook):
    output = notebook.run(
        "import ipywidgets\nfrom bitlab.widgets import BitRow, Together\n"
        "row, slider = BitRow(), ipywidgets.IntSlider(max=255)\n"
        "ipywidgets.link((row, 'value'), (slider, 'value'))\nTogether(slider, row)"
    )
    bit(output, 3).click()
    expect(output.locator(".widget-readout")).to_have_text("8")
    output.get_by_role("slider").press("ArrowRight")
    expect(output.get_by_role("textbox").last).to_have_value("9")


def test_the_stop_button_interrupts_a_check(lab):
    lab.blank().run(
        "import time\nfrom bitlab import check\nbegun = __import__('pathlib').Path('begun')"
    )
    lab.page.evaluate(
        f"""() => {{ {PANEL}.sessionContext.session.kernel.requestExecute({{code:
        "check(lambda save, part: begun.touch() or time.sleep(600), 'collect')"}}) }}"""
    )
    while not (lab.server.folder / "begun").exists():
        lab.page.wait_for_timeout(50)
    lab.command("notebook:interrupt-kernel")
    lab.wait_until_idle()
    assert lab.value("type(__import__('sys').last_value).__name__") == "'KeyboardInterrupt'"


def test_a_lesson_shows_its_pictures_before_a_run_and_after_saving_and_a_new_kernel(lab, server):
    robots = lab.page.get_by_role("img", name="A robot with")
    lab.open("02_save_file.ipynb")
    expect(robots).to_have_count(2)
    lab.run_all()
    lab.output_of("Robot(").get_by_role("button", name="jetpack").click()
    expect(lab.output_of("Robot(").get_by_role("textbox")).to_have_value("71")
    expect(lab.run("check(lambda a, b: a | b, 'collect')")).to_contain_text("Proved")
    lab.run("import ipywidgets\nipywidgets.IntSlider()")
    lab.save()
    server.stop_kernels()

    lab.open("02_save_file.ipynb")
    expect(robots).to_have_count(2)
    expect(lab.output_of("IntSlider")).to_contain_text("Run this cell")
    expect(lab.page.get_by_text("model not found")).to_have_count(0)
    expect(lab.page.get_by_text("Loading widget")).to_have_count(0)
    standing = next(each for each in read_progress(server.folder)[0] if each.id == "02")
    assert standing.having("solved") == ["collect"]


def test_a_reopened_lesson_has_its_first_choices_and_its_toys_as_they_were_left(lab, server):
    asked = next(each for each in BUILT_IN.predictions.values() if each.lesson == "02")
    wrong = next(i for i, option in enumerate(asked.options) if not option.right)
    right = next(i for i, option in enumerate(asked.options) if option.right)
    name = server.new_notebook(
        f"from bitlab import predict\npredict({asked.name!r})",
        ROW,
        "from bitlab.widgets import Together\npair = BitRow()\nTogether(BitRow(5), pair)",
        bitlab={"lesson": "02"},
    )
    lab.open(name).run_all()
    quiz, row, together = map(lab.output_of, ("predict(", "row =", "Together("))
    for choice in wrong, right:
        quiz.get_by_role("button").nth(choice).click()
    expect(quiz).to_contain_text("Right")
    bit(together, 7).last.click()
    bit(row, 20).click()
    kept = f"""text => {PANEL}.context.model.toJSON().cells.some(
        cell => cell.outputs?.some(output => output.data["text/html"].includes(text)))"""
    for text in ">Right<", ">128<", f">{2**20}<":
        lab.page.wait_for_function(kept, arg=text)
    expect(bit(row, 20)).to_be_focused()
    expect(lab.page.locator(".bitlab-live")).to_have_count(4)
    assert lab.page.evaluate(f"{PANEL}.context.model.dirty")
    lab.save()
    server.stop_kernels()
    first = {asked.name: asked.options[wrong].text}
    assert saved.choices(saved.load(server.folder / name)) == first

    lab.open(name)
    expect(row).to_contain_text(str(2**20))
    expect(together).to_contain_text("128")
    expect(quiz).to_contain_text("It prints")
    lab.run_all()
    expect(quiz.get_by_role("button").nth(wrong)).to_have_attribute("aria-pressed", "true")
    quiz.get_by_role("button").nth(right).click()
    expect(quiz).to_contain_text("Right")
    lab.save()
    assert saved.choices(saved.load(server.folder / name)) == first
