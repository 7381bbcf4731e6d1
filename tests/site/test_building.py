"""How a build fails, which needs no download."""

import json
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from bitlab.classroom.site import downloads, runtime
from bitlab.cli import main
from bitlab.errors import CourseError
from tests.site.visitor import host

NO_WHEEL_ON_PYPI = {"matplotlib", "pillow", "zstandard"}


def test_the_pins_meet_all_that_the_package_needs_in_a_browser():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    needed = [Requirement(line) for line in project["project"]["dependencies"]]
    pins = dict(pin.split("==") for pin in downloads.PINS["at_start"] | downloads.PINS["on_demand"])
    for need in needed:
        applies = not need.marker or need.marker.evaluate({"sys_platform": "emscripten"})
        if applies and need.name not in NO_WHEEL_ON_PYPI:
            assert need.specifier.contains(pins[need.name], prereleases=True), need


def test_a_folder_with_files_in_it_is_left_alone(tmp_path, capsys):
    (tmp_path / "notes.txt").touch()
    assert main(["export", "site", str(tmp_path)]) == 1
    assert "is there already" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [tmp_path / "notes.txt"]


@pytest.mark.parametrize(("installed", "advice"), [(None, "--extra site"), (True, "Node.js")])
def test_a_missing_tool_is_named(installed, advice, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("bitlab.classroom.site.find_spec", lambda _: installed)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["export", "site", str(tmp_path / "out")]) == 1
    assert advice in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


@pytest.mark.site
def test_a_failed_download_leaves_no_site(tmp_path, monkeypatch, capsys):
    with host(tmp_path) as empty:
        monkeypatch.setenv("npm_config_registry", empty.url)
        assert main(["export", "site", str(tmp_path / "out")]) == 1
    said = capsys.readouterr().err
    assert "npm could not download" in said and "404" in said
    assert not any(tmp_path.iterdir())


@pytest.mark.site
def test_a_wheel_with_another_hash_is_refused(tmp_path, monkeypatch):
    wheel = runtime.write_wheel({"a.py": b""}, tmp_path)
    pin = "==".join(wheel.name.split("-")[:2])
    monkeypatch.setattr(downloads, "PINS", {"at_start": {pin: "0" * 64}})
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    (tmp_path / "fetched").mkdir()
    with pytest.raises(CourseError, match=r"(?s)pip could not download.*Expected sha256"):
        downloads.wheels(tmp_path / "fetched")


def test_a_runtime_with_another_hash_is_refused(tmp_path, monkeypatch):
    pin = next(iter(downloads.PINS["npm"]))
    (tmp_path / "a.tgz").write_bytes(b"something else")
    monkeypatch.setattr(downloads.shutil, "which", lambda _: sys.executable)
    monkeypatch.setattr(downloads, "run", lambda *_: json.dumps([{"id": pin, "filename": "a.tgz"}]))
    with pytest.raises(CourseError, match="does not have the pinned hash"):
        downloads.npm_packages(tmp_path)


@pytest.mark.site
def test_the_site_is_under_80_megabytes(site):
    assert sum(path.stat().st_size for path in site.rglob("*") if path.is_file()) < 80e6
