"""What a notebook can reach. Every target here is a file, process or server of the test's own."""

import socket
import subprocess
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path

import pytest

from bitlab.classroom.grading.limits import Limits
from bitlab.classroom.grading.sandbox import native, portable
from bitlab.classroom.grading.sandbox.choice import SETTING, chosen_sandbox
from bitlab.classroom.grading.sandbox.launch import PACKAGE
from bitlab.classroom.grading.sandbox.process import Ended, Process, TooBig
from bitlab.cli import main
from bitlab.errors import CourseError
from tests.classroom.grading.handed_in import ADDS, PATIENT, RIGHT, answered, put, rows, short

needs_native = pytest.mark.skipif(bool(native.why_not()), reason=str(native.why_not()))
MECHANISMS = [
    pytest.param("native", marks=needs_native),
    pytest.param("portable", marks=pytest.mark.portable),
]


def started(memory_mb=1000, **limits):
    launch = chosen_sandbox(Limits(memory_mb=memory_mb, **limits))
    sandbox = Process(launch, {Path("data/map.txt"): b"tiles"}, memory_mb, threading.Event())
    sandbox.ask({"do": "open_notebook", "exercises": []}, 600)
    return closing(sandbox)


def error_of(sandbox, code):
    return sandbox.ask({"do": "run", "text": code, "number": 0}, 600)["error"]


@pytest.fixture(params=MECHANISMS)
def mechanism(request, monkeypatch):
    monkeypatch.setenv(SETTING, request.param)
    return request.param


@pytest.fixture
def attempts(tmp_path, monkeypatch):
    """Each one runs without an error where there is no sandbox."""
    monkeypatch.setenv("TEACHERS_SECRET", "1")
    secret = str(put(tmp_path, {"marks.txt": "private"}) / "marks.txt")
    sleeper = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with socket.create_server(("127.0.0.1", 0)) as server, sleeper:
        address = server.getsockname()
        yield (
            secret,
            [
                f"open({secret!r}).read()",
                f"os.listdir({str(tmp_path)!r})",
                f"os.chmod({secret!r}, 0o666)",
                f"os.utime({secret!r}, (0, 0))",
                f"open({secret + '.new'!r}, 'w')",
                f"os.link({secret!r}, 'link')",
                f"os.open({secret!r}, os.O_RDONLY | os.O_TRUNC)",
                f"os.truncate({secret!r}, 0)",
                f"open({secret!r}, 'w')",
                f"os.remove({secret!r})",
                "open(__import__('bitlab').__file__, 'a').write('')",
                "os.environ['TEACHERS_SECRET']",
                f"import socket; socket.create_connection({address}, 60).sendall(b'x')",
                f"import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {address})",
                f"os.kill({sleeper.pid}, 0)",
                f"import subprocess; subprocess.run([{sys.executable!r}, '-c', ''], check=True)",
                "os.fork() or os._exit(0)",
                "import threading; threading.Thread().start()",
            ],
        )
        sleeper.kill()


def test_a_notebook_reaches_nothing_outside_its_folder(mechanism, attempts):
    secret, codes = attempts
    before = Path(secret).stat()
    with started() as sandbox:
        own = "import os; open('mine', 'w').write(open('data/map.txt').read()); os.remove('mine')"
        assert error_of(sandbox, own) is None
    while codes:
        with started() as sandbox, suppress(Ended):  # Pyodide does not survive some refusals
            while codes:
                code = codes.pop()
                assert error_of(sandbox, f"import os; {code}"), code
    after = Path(secret).stat()
    assert (before.st_mode, before.st_mtime, before.st_size) == (after.st_mode, after.st_mtime, 7)


@pytest.mark.skipif(sys.platform != "linux", reason="some of the attempts are Linux's")
def test_the_same_attempts_succeed_with_no_isolation(attempts):
    with started(isolate=False) as sandbox:
        error_of(sandbox, "import os")
        assert [code for code in attempts[1] if error_of(sandbox, code)] == []


@pytest.mark.portable
def test_javascript_reaches_nothing_either(attempts, monkeypatch):
    monkeypatch.setenv(SETTING, "portable")
    secret = attempts[0]
    with started() as sandbox:
        assert error_of(sandbox, "from js import Deno, JSON; import js") is None
        for code in (
            f"Deno.readTextFileSync({secret!r})",
            f"Deno.writeTextFileSync({secret!r}, '')",
            "Deno.writeTextFileSync('mine', '')",
            "Deno.env.get('PATH')",
            f"Deno.Command.new({sys.executable!r}).outputSync()",
            """Deno.listen(JSON.parse('{"hostname": "127.0.0.1", "port": 0}'))""",
        ):
            assert "NotCapable" in error_of(sandbox, code)
        assert all(error_of(sandbox, f"js.{name}") for name in ("Worker", "caches", "localStorage"))


@pytest.mark.parametrize("size", [10_000_000, 0])
def test_files_count_towards_the_limit(mechanism, size):
    if mechanism == "portable" and not size:
        size = 10_000  # its files are in memory, where empty ones take long to add up
    with started(memory_mb=500) as sandbox, pytest.raises(TooBig):
        error_of(sandbox, f"for n in range(10**9): open(str(n), 'wb').write(bytes({size}))")


def test_grading_is_isolated_unless_told_otherwise(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TMPDIR", raising=False)
    mine = put(tmp_path, {"mine.txt": "precious"}) / "mine.txt"
    batch = put(tmp_path / "in", {"ada.ipynb": short(f"open({str(mine)!r}, 'w')", RIGHT)})
    for option, left in ([], "precious"), (["--isolate"], "precious"), (["--no-isolate"], ""):
        assert main(["grade", str(batch), f"--out={tmp_path}/out", *PATIENT, *option]) == 0
        assert (mine.read_text(), rows(tmp_path / "out/grades.csv")[1][-1]) == (left, "1")
    assert {path.name for path in tmp_path.iterdir()} == {"in", "out", "mine.txt"}


@pytest.mark.parametrize("command", ["grade --out=out", "check --lesson=02"])
def test_with_no_sandbox_nothing_runs(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(native, "why_not", lambda: "this is not Linux")
    monkeypatch.setattr(portable, "is_installed", lambda: False)
    put(tmp_path / "in", {"ada.ipynb": short(f"open({str(tmp_path / 'ran')!r}, 'w')")})
    assert main([*command.split(), "in"]) == 1
    assert 'pip install ".[sandbox]"' in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


@needs_native
def test_files_that_python_must_be_able_to_read_are_refused():
    with pytest.raises(CourseError, match="cannot hide"):
        chosen_sandbox(Limits(), [PACKAGE / "submissions"])


@needs_native
@pytest.mark.portable
def test_both_sandboxes_give_a_class_the_same_marks(tmp_path, monkeypatch):
    own_folder = "import os\ndef collect(save, part):\n    return save | part + len(os.sep) - 1"
    handed_in = {f"ada/{lesson}.ipynb": answered(lesson) for lesson in ("02", "03", "07")}
    handed_in["ben/02.ipynb"] = answered(collect=ADDS, has_part="def has_part(save, part)")
    handed_in["cy/02.ipynb"] = short("1 / 0", own_folder, "os._exit(1)")
    batch, sheets = put(tmp_path / "in", handed_in), []
    for name in "native", "portable":
        monkeypatch.setenv(SETTING, name)
        assert main(["grade", str(batch), f"--out={tmp_path / name}", *PATIENT]) == 0
        sheets.append(rows(tmp_path / name / "grades.csv"))
    assert sheets[0] == sheets[1]
    assert [row[-1] for row in sheets[0][2:]] == ["5", "1"]
