"""The Linux sandbox. Landlock limits which files a process can open, and seccomp what else it does.

Neither needs root or a user namespace, so they work in containers and on stock Ubuntu.
"""

import ctypes
import errno
import os
import signal
import site
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from bitlab.classroom.grading.sandbox.launch import ENVIRONMENT, EXERCISES, PACKAGE, SERVE, Launch

MAX_FILE_BYTES = 20_000_000
MAX_OPEN_FILES = 32
UNUSED_ADDRESS_BYTES = 500_000_000  # libraries map more memory than they use

_LIBSECCOMP = "libseccomp.so.2"
# Nothing here starts a process or a thread, opens a socket, signals, or changes a file's owner,
# mode or times. `openat` and `fcntl` are allowed only with some arguments.
_SYSTEM_CALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 ftruncate fsync getdents64
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getcwd chdir
    unlink unlinkat rename renameat renameat2 brk mmap munmap mremap mprotect madvise futex
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall clock_gettime clock_getres
    gettimeofday time times getrusage clock_nanosleep nanosleep getrandom getpid gettid getuid
    geteuid getgid getegid uname sysinfo sched_getaffinity sched_yield exit exit_group
""".split()

# From linux/landlock.h, linux/prctl.h and seccomp.h.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_FILE, _MAKE_REG = 2, 4, 8, 32, 256
_EVERY_RIGHT = (1 << 13) - 1  # those of Linux 5.13. Later ones are for calls that seccomp refuses
_SET_PDEATHSIG, _SET_NO_NEW_PRIVS = 1, 38
_ALLOW, _ERRNO = 0x7FFF0000, 0x00050000
_EQUAL, _MASKED_EQUAL = 4, 7
# F_GETFD, F_SETFD, F_GETFL and F_DUPFD_CLOEXEC. Some others can signal another process.
_FCNTL_COMMANDS = 1, 2, 3, 1030


class _PathRule(ctypes.Structure):
    _fields_ = (("rights", ctypes.c_uint64), ("folder", ctypes.c_int32))


class _Condition(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("comparison", ctypes.c_int),
        ("a", ctypes.c_uint64),
        ("b", ctypes.c_uint64),
    )


def _libc(function: str, *args: object) -> int:
    wide = (ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args)
    result: int = getattr(ctypes.CDLL(None, use_errno=True), function)(*wide)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def why_not() -> str | None:
    """Why this computer cannot use the native sandbox, if it cannot."""
    if sys.platform != "linux":
        return "this is not Linux"
    try:
        _libc("syscall", _CREATE_RULESET, None, 0, 1)  # only asks for Landlock's version
    except OSError:
        return "this Linux kernel has no Landlock"
    try:
        ctypes.CDLL(_LIBSECCOMP)
    except OSError:
        return "libseccomp is not installed"
    return None


def launch(memory_mb: float) -> Launch:
    packages = [
        *site.getsitepackages(),
        *[site.getusersitepackages()] * bool(site.ENABLE_USER_SITE),
    ]
    libraries = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"]
    python = [sysconfig.get_path("stdlib"), f"{sys.base_prefix}/lib", *packages]
    ours = [str(PACKAGE), str(EXERCISES)]
    readable = [path for path in (*libraries, *python, *ours) if Path(path).exists()]
    start = f"from {__name__} import confine; confine({readable!r}, {memory_mb!r}); {SERVE}"
    search_path = os.pathsep.join([*packages, str(PACKAGE.parent)])
    loader = {name: os.environ[name] for name in ["LD_LIBRARY_PATH"] if name in os.environ}

    def environment(folder: Path) -> dict[str, str]:
        own = {"HOME": str(folder), "TMPDIR": str(folder), "PYTHONPATH": search_path}
        return ENVIRONMENT | loader | own

    command = [sys.executable, "-S", "-P", "-c", start]
    return Launch("in the Linux sandbox", command, environment, [*map(Path, readable)])


def confine(readable: Sequence[str], memory_mb: float) -> None:
    """From now on this process can read only these, and write only in the current folder."""
    assert sys.platform == "linux"
    import resource

    for limit, most in (
        (resource.RLIMIT_AS, int(memory_mb * 10**6) + UNUSED_ADDRESS_BYTES),
        (resource.RLIMIT_FSIZE, MAX_FILE_BYTES),
        (resource.RLIMIT_NOFILE, MAX_OPEN_FILES),
        (resource.RLIMIT_CORE, 0),
    ):
        _, hard = resource.getrlimit(limit)
        resource.setrlimit(limit, (most if hard < 0 else min(most, hard),) * 2)
    _libc("prctl", _SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    _libc("prctl", _SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    _limit_files(readable)
    _limit_system_calls()
    sys.modules["matplotlib"] = None  # type: ignore[assignment]  # it needs folders and a thread


def _limit_files(readable: Sequence[str]) -> None:
    assert sys.platform == "linux"
    rights = {path: _READ_FILE | _READ_DIR * Path(path).is_dir() for path in readable}
    rights[os.devnull] = _READ_FILE | _WRITE_FILE
    rights["."] = _READ_FILE | _READ_DIR | _WRITE_FILE | _MAKE_REG | _REMOVE_FILE
    ruleset = _libc("syscall", _CREATE_RULESET, ctypes.byref(ctypes.c_uint64(_EVERY_RIGHT)), 8, 0)
    for path, allowed in rights.items():
        rule = _PathRule(allowed, os.open(path, os.O_PATH))
        _libc("syscall", _ADD_RULE, ruleset, 1, ctypes.byref(rule), 0)
        os.close(rule.folder)
    _libc("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _limit_system_calls() -> None:
    seccomp = ctypes.CDLL(_LIBSECCOMP)
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(_ERRNO | errno.EPERM))

    def allow(name: str, *conditions: _Condition) -> None:
        number = seccomp.seccomp_syscall_resolve_name(name.encode())
        if number >= 0:  # or else this processor has no such call
            array = (_Condition * len(conditions))(*conditions)
            seccomp.seccomp_rule_add_array(rules, _ALLOW, number, len(conditions), array)

    for name in _SYSTEM_CALLS:
        allow(name)
    for command in _FCNTL_COMMANDS:
        allow("fcntl", _Condition(1, _EQUAL, command))
    # Opening a file to read it, with O_TRUNC, empties it without Landlock's right to write.
    allow("openat", _Condition(2, _MASKED_EQUAL, os.O_TRUNC, 0))
    for mode in os.O_WRONLY, os.O_RDWR:
        allow("openat", _Condition(2, _MASKED_EQUAL, os.O_WRONLY | os.O_RDWR, mode))
    if failure := seccomp.seccomp_load(rules):
        raise OSError(-failure, os.strerror(-failure))
