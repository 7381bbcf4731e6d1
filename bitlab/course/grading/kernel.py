"""One student's kernel, held to its limits from outside."""

import asyncio
import contextlib
import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from bitlab.course.grading import sandbox
from bitlab.course.grading.limits import Limits
from bitlab.course.lessons import support_files
from bitlab.course.writing import writing_to
from bitlab.errors import CourseError
from bitlab.exercises import BUILT_IN, Course

RECORDER = "__import__('importlib').import_module('bitlab.course.grading.recorder')"
POLL_SECONDS = 0.05
CHILD_POLL_SECONDS = 0.5  # finding a process's children means listing every process
GRACE_SECONDS = 2  # between interrupting a cell and killing its kernel
START_SECONDS = 120
ROOM_BYTES = 1_000_000  # on the disk, for the log of checks
MAX_RECORD_BYTES = 50_000_000
START_TRIES = 3  # another program may take a port between its choice and its use

_QUIET = logging.Logger(__name__, logging.CRITICAL)
_ENVIRONMENT = {
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PIP_NO_INDEX": "1",  # a forgotten `%pip install` must not change the teacher's Python
    "PYTHONBREAKPOINT": "0",
    "PYTHONHASHSEED": "0",
}


@dataclass(frozen=True)
class Trouble:
    """Why a cell did not finish. The text reads on from "the cell"."""

    text: str
    stopped: bool = True  # by a limit or a crash, and not by an ordinary exception
    fatal: bool = False  # the kernel is gone
    memory: bool = False


def _require_room(folder: Path) -> None:
    with writing_to(folder), tempfile.TemporaryFile(dir=folder) as file:
        file.write(bytes(ROOM_BYTES))


class _ThisPython(KernelSpecManager):
    """Whatever kernels are installed, use this Python; and spare it loading a debugger."""

    def __init__(self, prefix: list[str]) -> None:
        super().__init__()
        self._prefix = prefix

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        launch = "import sys; sys.modules['debugpy'] = None"
        launch += "; from ipykernel.kernelapp import launch_new_instance; launch_new_instance()"
        argv = [*self._prefix, sys.executable, "-c", launch, "-f", "{connection_file}"]
        # A signal would reach the sandbox, and not the kernel in it.
        return KernelSpec(argv=argv, interrupt_mode="message" if self._prefix else "signal")


class _Client(NotebookClient):
    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> Any:
        if msg["msg_type"] == "status":  # all else is output, and none is kept
            super().process_message(msg, cell, cell_index)


class Kernel:
    def __init__(self, folder: Path, limits: Limits, course: Course) -> None:
        self.memory = 0  # bytes, when last measured
        self.memory_unknown = False
        self._folder, self._limits, self._course = folder, limits, course
        self._log = folder / "checks.jsonl"
        # Opened once and for all, as a notebook could put anything in its place.
        self._log_reader = self._log.open("w+b")
        self._processes: list[psutil.Process] = []  # the kernel, then all that it has started
        self._children_listed = 0.0
        self._reply: dict[str, Any] = {}
        # A sandbox has no network, so its kernel is reached through sockets in its folder.
        sockets = {"transport": "ipc", "ip": str(folder / "ipc")} if limits.isolate else {}
        self._manager = AsyncKernelManager(
            kernel_spec_manager=_ThisPython(sandbox.command(folder) if limits.isolate else []),
            **sockets,
            connection_file=str(folder / "kernel.json"),
            log=_QUIET,
        )
        self._client = _Client(
            new_notebook(cells=[new_code_cell()]),
            km=self._manager,
            allow_errors=True,
            record_timing=False,
            startup_timeout=START_SECONDS,
            extra_arguments=["--IPKernelApp.capture_fd_output=False"],
            on_cell_executed=lambda execute_reply, **_: self._reply.update(execute_reply),
            log=_QUIET,
        )

    async def start(self) -> None:
        work = self._folder / "work"
        work.mkdir()
        for name in support_files(self._course):
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self._course.folder / name, work / name)
        own = dict.fromkeys(("IPYTHONDIR", "TMPDIR", "TEMP", "TMP"), str(self._folder))
        inherited = sandbox.environment(self._folder) if self._limits.isolate else os.environ
        await self._client.async_start_new_kernel(
            cwd=str(work),
            env={**inherited, **_ENVIRONMENT, **own},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._processes = [psutil.Process(getattr(self._manager.provisioner, "pid"))]  # noqa: B009
        await self._client.async_start_new_kernel_client()
        install = f"{RECORDER}.install({str(self._log)!r}, built_in={self._course is BUILT_IN})"
        if trouble := await self.run(install, START_SECONDS):
            if trouble.memory:
                raise CourseError(
                    f"an empty kernel needs {self.memory / 10**6:.0f} MB: raise --memory-mb."
                )
            raise RuntimeError(f"its first cell {trouble.text}")

    async def run(self, source: str, seconds: float) -> Trouble | None:
        """Run a cell. A slow one is interrupted first, which keeps what it has defined so far."""
        cell = new_code_cell()
        cell.source = source
        self._reply.clear()
        running = asyncio.ensure_future(self._client.async_execute_cell(cell, 0))
        deadline, interrupted = monotonic() + seconds, False
        too_slow = f"was stopped after {seconds:.3g} s"
        try:
            while True:
                await asyncio.wait([running], timeout=POLL_SECONDS)
                if self._measure() > self._limits.memory_mb * 10**6:
                    text = f"took the kernel over {self._limits.memory_mb:g} MB"
                    return Trouble(text, fatal=True, memory=True)
                if not await self._manager.is_alive() or (running.done() and running.exception()):
                    return Trouble(too_slow if interrupted else "crashed the kernel", fatal=True)
                if running.done():
                    return Trouble(too_slow) if interrupted else self._exception()
                if monotonic() > deadline:
                    if interrupted:
                        return Trouble(too_slow, fatal=True)
                    deadline, interrupted = monotonic() + GRACE_SECONDS, True
                    await self._manager.interrupt_kernel()
        finally:
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)

    def _exception(self) -> Trouble | None:
        reply = self._reply.get("content", {})
        if reply.get("status") != "error":
            return None
        if reply["ename"] == "StdinNotImplementedError":
            return Trouble("asked for input, and there is nobody to type it", stopped=False)
        if reply["ename"] == "OSError":
            _require_room(self._folder)  # a full disk must not pass for the student's mistake
        detail = reply["evalue"][:200].partition("\n")[0]
        return Trouble(f"raised {reply['ename']}{': ' * bool(detail)}{detail}", stopped=False)

    def checks(self) -> Iterator[dict[str, Any]]:
        """What the recorder has logged since the last call."""
        while line := self._log_reader.readline(MAX_RECORD_BYTES):
            with contextlib.suppress(ValueError, RecursionError):
                record = json.loads(line)
                if isinstance(record, dict) and isinstance(record.get("exercise"), str):
                    yield record

    def _list_children(self) -> None:
        """Remember them now: once the kernel has died, nothing says whose they were."""
        self._children_listed = monotonic()
        with contextlib.suppress(psutil.Error, IndexError):
            children = self._processes[0].children(recursive=True)
            self._processes += [child for child in children if child not in self._processes]

    def _measure(self) -> int:
        if monotonic() > self._children_listed + CHILD_POLL_SECONDS:
            self._list_children()
        self.memory = 0
        for process in self._processes:
            try:
                self.memory += process.memory_info().rss
            except psutil.AccessDenied:
                self.memory_unknown = True
            except psutil.NoSuchProcess:
                pass
        return self.memory

    async def stop(self) -> None:
        self._log_reader.close()
        self._list_children()
        for process in self._processes[1:]:
            with contextlib.suppress(psutil.Error):
                process.kill()
        if self._client.kc:
            self._client.kc.stop_channels()
        if self._manager.has_kernel:
            await self._manager.shutdown_kernel(now=True)


@contextlib.asynccontextmanager
async def fresh_kernel(limits: Limits, course: Course) -> AsyncIterator[Kernel]:
    """A kernel in a temporary folder with the course's data. Both are gone afterwards."""
    try:
        _require_room(Path(tempfile.gettempdir()))
    except FileNotFoundError:  # tempfile has tried to write in each folder that it knows
        raise CourseError("no temporary folder can be written to. Is the disk full?") from None
    for _ in range(START_TRIES):
        with tempfile.TemporaryDirectory(prefix="bitlab-", ignore_cleanup_errors=True) as folder:
            kernel = Kernel(Path(folder), limits, course)
            try:
                try:
                    await kernel.start()
                except (RuntimeError, OSError, psutil.Error) as error:
                    cause = error
                else:
                    yield kernel
                    return
            finally:
                await kernel.stop()
    raise CourseError(f"cannot start a kernel: {cause}.")
