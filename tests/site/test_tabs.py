"""One lesson in two tabs of a browser."""

import json

import pytest
from playwright.sync_api import expect

from bitlab.course.lessons import exercise_of, lessons
from tests.browser.lab import PANEL
from tests.site.visitor import FIRST, Visitor, sources

pytestmark = pytest.mark.site

LESSON = lessons()["02"]
FILE = LESSON.path.name
ONE, OTHER, *_ = (cell.id for cell in LESSON.read().cells if exercise_of(cell))
ANSWER = "def collect(save, part):\n    return save | part"
TYPED = " # a b c x x "  # a space would press a dialog's button, and outside a cell x would cut one
STOP_AUTOSAVE = f"void Object.defineProperty({PANEL}.context, 'canSave', {{value: false}})"


def has(text, cells):
    return any(text in source for source in cells)


def wait_for(tab, text):
    shown = f"{PANEL}.context?.model.toString()"
    tab.page.wait_for_function(f"text => {shown}?.includes(text)", arg=text, timeout=90_000)


def test_a_lesson_moves_to_the_tab_that_opens_it_with_all_its_work(visitor, tmp_path):
    first = visitor.show(FILE)
    second = Visitor(first.page.context.new_page(), first.url).show(FIRST.path.name)
    first.page.evaluate(STOP_AUTOSAVE)  # so that the answer is still unsaved
    first.set_sources({ONE: ANSWER})
    second.command("docmanager:open", path=FILE)
    expect(first.page.get_by_text(f"Another tab is using {FILE}")).to_be_visible()
    assert first.cells.count() == 0
    wait_for(second, "save | part")

    second.type_in(OTHER, TYPED)
    downloaded = sources(json.loads(second.download("Download", tmp_path).read_bytes()))
    assert downloaded == second.sources() and ANSWER in downloaded and has(TYPED, downloaded)

    first.page.get_by_role("button", name="Continue here").click()
    expect(second.page.get_by_text(f"Another tab is using {FILE}")).to_be_visible()
    first.bar.wait_for()
    wait_for(first, TYPED)
    assert first.sources() == downloaded
    assert first.dialog.count() == second.dialog.count() == 0
    assert first.kept_copies() == {}


def test_both_versions_are_kept_when_a_tab_does_not_hear_of_the_other(reader, tmp_path):
    asleep = reader.show(FILE)
    awake = Visitor(asleep.page.context.new_page(), asleep.url)
    awake.page.add_init_script(
        """const post = BroadcastChannel.prototype.postMessage;
        BroadcastChannel.prototype.postMessage = function (message) {
            if (!message.wanted) post.call(this, message);
            else window.deliver = () => post.call(this, message);
        };"""
    )
    awake.show(FILE)
    for tab in (asleep, awake):  # so that the order of the saves is this test's
        tab.page.evaluate(STOP_AUTOSAVE)
    asleep.set_sources({ONE: "# first"})
    asleep.save()
    awake.save()  # it has no changes of its own, so it loads the other's
    assert "# first" in awake.sources() and awake.kept_copies() == {}

    asleep.set_sources({ONE: ANSWER})
    asleep.save()
    awake.type_in(OTHER, TYPED)
    awake.page.evaluate(f"void {PANEL}.context.save()")
    awake.page.keyboard.type(TYPED)
    awake.save()
    asleep.set_sources({OTHER: "# stale"})
    stale = json.loads(asleep.download("Download", tmp_path).read_bytes())
    assert sources(stale) == asleep.sources() and "# stale" in sources(stale)
    assert has(TYPED * 2, sources(awake.stored(FILE)))
    ((name, kept),) = awake.kept_copies().items()
    assert ANSWER in kept
    expect(awake.page.get_by_role("alert").filter(has_text=name)).to_be_visible()

    # The message arrives at last, and the tab that must close has work of its own by then.
    asleep.set_sources({ONE: "# later"})
    awake.page.evaluate("deliver()")
    expect(asleep.page.get_by_text(f"Another tab is using {FILE}")).to_be_visible()
    assert sources(awake.stored(FILE)) == awake.sources() and has(TYPED * 2, awake.sources())
    (later,) = (name for name, kept in awake.kept_copies().items() if "# later" in kept)
    expect(asleep.page.get_by_role("alert").filter(has_text=later)).to_be_visible()
    assert asleep.dialog.count() == awake.dialog.count() == 0
