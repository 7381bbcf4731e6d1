"""The operations that metered code leaves to its meter, as one of them could take gigabytes.

Each pays for the bytes that it reads and makes. It pays afterwards if its result is about as big
as what it was given, and beforehand if the result could be far bigger.
"""

import functools
import operator
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, MappingView
from types import BuiltinMethodType, FunctionType, GeneratorType, MethodType
from typing import Any

from bitlab.checking.running.detours import CACHED
from bitlab.checking.running.forecasts import FOLDS, FORECAST, Forecast, forecast, widest
from bitlab.checking.running.meter import BYTES_PER_STEP, Meter
from bitlab.checking.running.metering import METER, SMALL_BITS

MAX_BITS = 1 << 17
MAX_LENGTH = 1_000_000

HUGE_NUMBER = (
    f"was building a number of over {MAX_BITS:,} bits, so it was stopped. "
    "Is a shift count or a power much bigger than you meant, or does a loop never end?"
)
HUGE_SEQUENCE = f"was building a list or string of over {MAX_LENGTH:,} items, so it was stopped."

_TEXT = (str, bytes, bytearray)
_SEQUENCES = (*_TEXT, list, tuple, deque)
_TABLES = (set, frozenset, dict)
_NESTING = (list, tuple, deque, *_TABLES)
_LISTABLE: Any = (GeneratorType, range, str, MappingView, *_NESTING)
# Round figures, and not `sys.getsizeof`, which differs between Pythons.
_ITEM_BYTES = {_TEXT: 2, _SEQUENCES: 8, _TABLES: 64, (MappingView,): 32}
_NEW_ITEM_BYTES = 64
_SHORT = 1_000  # items; a value shorter than this is paid for on a quicker path
_LONG_RANGE = 10_000  # items; a longer range is searched by arithmetic
_BIT_PAIRS_PER_BYTE = 4_096  # long multiplication takes each bit of a with each bit of b

# These work through their arguments only as far as they are asked to.
_LAZY = {"map", "filter", "islice", "chain", "from_iterable", "takewhile", "dropwhile"}
# These go into every level of a nested argument.
_THOROUGH = {"print", "show", "str", "repr", "format", "hash", "deepcopy", "dumps", "array"}


@functools.lru_cache(maxsize=256)
def _item_bytes(kind: type) -> int:
    return next((size for kinds, size in _ITEM_BYTES.items() if issubclass(kind, kinds)), 0)


@functools.lru_cache(maxsize=256)
def _is_unmetered_iterator(kind: type) -> bool:
    """A generator counts its own steps; `zip`, `product` and their like do not."""
    return (
        hasattr(kind, "__next__")
        and not hasattr(kind, "send")
        and kind.__module__ in ("builtins", "itertools")
    )


def _is_learners(function: Any) -> bool:
    namespace = getattr(function, "__globals__", {})
    return METER in namespace or namespace.get("__name__") == "__main__"


def _length(numbers: range) -> int:
    """`len` refuses a very long range."""
    return max(0, -((numbers.start - numbers.stop) // numbers.step))


class _Searchable:
    """A range that is searched at once. A real one goes item by item for anything but an int."""

    def __init__(self, numbers: range) -> None:
        self._numbers = numbers

    def __contains__(self, item: Any) -> bool:
        try:
            return item == int(item) and int(item) in self._numbers
        except (TypeError, ValueError, OverflowError):
            return False


class Operations(Meter):
    """The meter as metered code sees it: `a * b` is compiled as `__meter__.mul(a, b)`."""

    __slots__ = ()

    def made(self, value: Any) -> Any:
        """Pay for one copy of a value."""
        kind: type = type(value)
        if kind is int:
            if value.bit_length() > SMALL_BITS:
                self._pay_for_number(value.bit_length())
        elif size := _item_bytes(kind):
            length = len(value)
            if length < _SHORT and self.left - length * size > self._next_check:
                self.left -= length * size  # the usual case, without two more calls
            else:
                self._pay_for_items(length, size)
        elif kind.__name__ == "ndarray":
            self.spend(value.nbytes)
        return value

    def _pay_for_items(self, length: int, item_bytes: int) -> None:
        if length > MAX_LENGTH:
            self.stop(HUGE_SEQUENCE)
        self.spend(length * item_bytes)

    def _pay_for_number(self, bits: int) -> None:
        if bits > MAX_BITS:
            self.stop(HUGE_NUMBER)
        # `x - 1` and `x >> 1` are not metered, and from now on each may copy this much.
        self.extra_per_step = max(self.extra_per_step, bits // 8)
        self.spend(bits // 64)

    def measure(self, values: Iterable[Any]) -> None:
        """Pay for values that unmetered code holds, and may copy at any step."""
        for value in values:
            if size := _item_bytes(value.__class__):
                self._pay_for_items(len(value), 0)
                self.extra_per_step = max(self.extra_per_step, len(value) * size // 64)
            else:
                self.made(value)

    def taken(self, value: Any) -> Any:
        """Pay for going through a value's items. What is returned takes the value's place."""
        if type(value) is range:
            self.spend(_length(value) * _NEW_ITEM_BYTES // 2)
        elif _is_unmetered_iterator(value.__class__):
            return self._counted(value)
        return self.made(value)

    def lazily(self, value: Any) -> Any:
        """As `taken`, but each item is paid for when it is reached."""
        is_plain = type(value) in (range, list, tuple, str)
        return (
            self._counted(value) if is_plain or _is_unmetered_iterator(value.__class__) else value
        )

    def _counted(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self.spend(BYTES_PER_STEP // 2)
            yield self.made(item)

    def searched(self, value: Any) -> Any:
        """The right side of an `in`."""
        if isinstance(value, _SEQUENCES):
            self.spend(2 * len(value) * _item_bytes(value.__class__))
        elif type(value) is range:
            return _Searchable(value) if _length(value) > _LONG_RANGE else value
        elif _is_unmetered_iterator(value.__class__):
            return self._counted(value)
        return value

    def traversed(self, value: Any) -> Any:
        """Pay for every level of a value, and for a shared part each time that it appears."""
        if isinstance(value, _NESTING):
            self.spend(self._traversed_bytes(value, {}))
        return self.made(value)

    def doubled(self, items: tuple[Any, ...]) -> tuple[Any, ...]:
        """A tuple that names one value twice."""
        if tuple in map(type, items):
            self.traversed(items)
        return items

    def _traversed_bytes(self, value: Any, known: dict[int, int]) -> int:
        if id(value) not in known:
            self.spend(BYTES_PER_STEP + len(value) * 2 * _NEW_ITEM_BYTES)
            size = known[id(value)] = 0  # so that a list that contains itself adds nothing
            for item in [*value, *value.values()] if isinstance(value, dict) else value:
                if isinstance(item, _NESTING):
                    size += BYTES_PER_STEP + self._traversed_bytes(item, known)
                size += _NEW_ITEM_BYTES + (len(item) if isinstance(item, _TEXT) else 0)
            known[id(value)] = size
        return known[id(value)]

    def padded(self, spec: str) -> str:
        """Pay for the widths in a format, such as `08b`."""
        if len(spec) > 3:
            self._pay_for_items(widest(spec), 2)
        return spec

    def iadd(self, a: Any, b: Any) -> Any:
        if type(a) is int:
            a += b
            return a if type(a) is int and a.bit_length() <= SMALL_BITS else self.made(a)
        if not isinstance(a, list | deque | bytearray):
            a += b
            return self.made(a)
        a += self.taken(b)
        self._pay_for_items(len(a), 0)
        return a

    def mul(self, a: Any, b: Any, apply: Callable[[Any, Any], Any] = operator.mul) -> Any:
        if type(a) is int is type(b):
            product = a * b
            if product.bit_length() > SMALL_BITS:
                self.made(product)
                self._pay_for_long_arithmetic(a, b)
            return product
        for items, times in ((a, b), (b, a)):
            if isinstance(items, _SEQUENCES) and hasattr(times, "__index__"):
                length = len(items) * max(0, int(times))
                self._pay_for_items(length, _item_bytes(items.__class__))
                return apply(a, b)
        return self.made(apply(a, b))

    def imul(self, a: Any, b: Any) -> Any:
        return self.mul(a, b, operator.imul)

    def in_place(self, operation: str, a: Any, b: Any) -> Any:
        """As in `a <<= b`, which changes an array where it is and does not make a new one."""
        if type(a) is not int and hasattr(a, f"__i{operation}__"):
            return self.made(getattr(operator, f"i{operation}")(a, b))
        return getattr(self, operation)(a, b)

    def _pay_for_long_arithmetic(self, a: int, b: int) -> None:
        self.spend(a.bit_length() * b.bit_length() // _BIT_PAIRS_PER_BYTE)

    def floordiv(self, a: Any, b: Any) -> Any:
        if self.extra_per_step and type(a) is int is type(b):
            self._pay_for_long_arithmetic(a, b)
        return a // b

    def mod(self, a: Any, b: Any) -> Any:
        if type(a) is str:
            self.padded("".join(re.findall(r"%[-+ #]*[\d.]+", a)))
            return self.made(a % self.traversed(b))
        if self.extra_per_step and type(a) is int is type(b):
            self._pay_for_long_arithmetic(a, b)
        return a % b

    def lshift(self, a: Any, b: Any) -> Any:
        if isinstance(a, int) and isinstance(b, int) and a.bit_length() + b > SMALL_BITS and a:
            self._pay_for_number(a.bit_length() + b)
        return a << b

    def pow(self, base: Any, exp: Any, mod: Any = None) -> Any:
        if isinstance(base, int) and isinstance(exp, int):
            if isinstance(mod, int):
                self.spend(exp.bit_length() * (8 + mod.bit_length() ** 2 // 2048))
            elif exp > 0 and (bits := (base.bit_length() - 1) * exp) > SMALL_BITS:
                self._pay_for_number(bits)
                self.spend(bits * bits // 16384)
        return base**exp if mod is None else pow(base, exp, mod)

    def priced(self, function: Any) -> Any:
        """What to call in a function's place: the learner's own code pays as it goes."""
        if type(function) is FunctionType and METER in function.__globals__:
            return function
        # Calling a bound method uses none of the machine's stack; calling a `partial` would.
        return function if function is None else MethodType(self._call, function)

    def _call(self, function: Any, /, *args: Any, **options: Any) -> Any:
        name, kind = getattr(function, "__name__", ""), type(function)
        if kind is CACHED or (kind is MethodType and _is_learners(function.__func__)):
            self.step()  # going through this method takes as long as the call itself
            return function(*args, **options)
        owner = function.__self__ if kind is BuiltinMethodType else None
        for arg in args:
            if type(arg) is not int:
                lazy = name in _LAZY
                pay = self.lazily if lazy else self.traversed if name in _THOROUGH else self.taken
                args = tuple([pay(arg) for arg in args])
                break
        if name in FORECAST and len(args) > (name == "sum"):  # a sum grows only from a `start`
            if name in FOLDS and isinstance(args[0], _LISTABLE):
                args = (list(args[0]), *args[1:])
            self._pay_ahead(forecast(name, owner, args, options))
        result = function(*args, **options)
        if isinstance(owner, _SEQUENCES):  # it was read through, unless it only grew at its end
            self._pay_for_items(len(owner), 0 if name == "extend" else _item_bytes(owner.__class__))
            if type(result) is list and isinstance(owner, _TEXT):  # `split` makes each item
                self.spend(len(result) * _NEW_ITEM_BYTES)
        return self.made(result)

    def _pay_ahead(self, coming: Forecast) -> None:
        if coming.bits > SMALL_BITS:
            self._pay_for_number(coming.bits)
        if coming.width > 64:  # a loop may keep each of these tuples
            self.extra_per_step = max(self.extra_per_step, 8 * coming.width)
        self._pay_for_items(max(0, coming.length, coming.width), 2)
        self.spend(8 * coming.copied)
