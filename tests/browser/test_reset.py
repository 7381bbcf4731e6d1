"""Replacing a lesson that Lab has open, and reopening the review."""

import os

import pytest
from playwright.sync_api import expect

from bitlab.cli import main
from bitlab.course.lessons import lessons
from tests.browser.lab import Lab, serve

LESSON = lessons()["00"].path.name


def test_a_lesson_that_was_reset_has_forgotten_its_old_functions(lab, server, monkeypatch, capsys):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(server.folder.parent / "runtime"))
    other = lab.blank().page.evaluate("window.jupyterapp.shell.currentWidget.context.path")
    lab.open(LESSON)
    expect(lab.run("def slide_left(n): return n * 2\nslide_left(21)")).to_contain_text("42")
    lab.save()

    assert main(["reset", "00", str(server.folder)]) == 0
    assert "close that tab" in capsys.readouterr().out
    running = [session["path"] for session in server.api("sessions")]
    assert other in running and LESSON not in running
    assert lab.open(LESSON).value("slide_left").startswith("NameError")


@pytest.mark.skipif(os.name == "nt", reason="types a POSIX shell's commands")
def test_a_command_in_labs_terminal_means_the_open_course(browser, tmp_path):
    usual, opened = tmp_path / "bitlab-course", tmp_path / "my course"
    assert main(["start", str(usual), "--no-launch"]) == 0
    with serve(tmp_path, opened) as server, browser.new_page() as page:  # its output is redirected
        Lab(page, server).open(LESSON).command("terminal:create-new")
        page.locator(".jp-Terminal .xterm-screen").click()
        page.keyboard.type(
            "bitlab reset 02; touch here; cd /; bitlab reset 03; touch ~/'my course'/over\n"
        )
        page.locator(".jp-DirListing-itemText").get_by_text("over", exact=True).wait_for()
    assert sorted(path.name[:2] for path in opened.glob("*.before-reset.*")) == ["02", "03"]
    assert (opened / "here").exists() and not list(usual.glob("*.before-reset.*"))


def test_a_used_review_reopens_with_a_picture(lab, server):
    lab.open("review.ipynb").run_all()
    expect(lab.output_of("practice()").get_by_role("button").first).to_be_visible()
    lab.save()
    server.stop_kernels()
    assert "vnd.jupyter.widget" not in (server.folder / "review.ipynb").read_text(encoding="utf-8")
    expect(lab.open("review.ipynb").output_of("practice()")).to_contain_text("this cell")
    expect(lab.page.get_by_text("model not found")).to_have_count(0)
