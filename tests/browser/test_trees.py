from playwright.sync_api import expect

SET_UP = """
from bitlab.exercises import catalogue
from bitlab.widgets.trees import LayerStepper, LeafCounter, TreeEditor, TreeGallery
editor = TreeEditor([[1]])
editor
"""


def test_the_tree_widgets_work_by_mouse_and_by_keyboard(notebook):
    keyboard = notebook.page.keyboard
    editor = notebook.run(SET_UP)
    editor.locator('svg [data-arg="1"]').click()
    expect(editor).to_contain_text("[[1], [1, 0]]")
    editor.get_by_role("button", name="2nd layer, node 1").focus()
    for key in ("ArrowRight", "Space"):
        keyboard.press(key)
    expect(editor).to_contain_text("[[1], [1, 1]]")
    for key in ("ArrowDown", "Enter"):
        keyboard.press(key)
    expect(editor).to_contain_text("[[1], [1, 1], [0, 1, 0, 0]]")
    assert notebook.value("editor.tree") == "((1,), (1, 1), (0, 1, 0, 0))"

    counter = notebook.run('LeafCounter(("leaf", "leaf"))')
    counter.get_by_role("button", name="Next").press("Enter")
    expect(counter).to_contain_text("the base case")

    stepper = notebook.run('LayerStepper(catalogue()["layer_patterns"].solution)')
    stepper.get_by_role("button", name="Back").press("Space")
    expect(stepper.get_by_role("img", name="written 1 11 1111")).to_be_visible()

    gallery = notebook.run('TreeGallery(catalogue()["tree_endings"].solution)')
    gallery.get_by_role("button", name="5", exact=True).press("Enter")
    expect(gallery).to_contain_text("42 of 42 trees")
    gallery.get_by_role("button", name="Back").click()
    expect(gallery).to_contain_text("Page 3 of 3")
    expect(gallery.get_by_role("img")).to_have_count(12)
