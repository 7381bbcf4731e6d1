"""Lesson 13's solutions and claims, beside struct, zlib, base64 and str.encode."""

import base64
import itertools
import string
import struct
import zlib

import pytest
from PIL import Image

from bitlab.checking import judge
from bitlab.course.lessons import NOTEBOOKS
from bitlab.exercises import catalogue
from tests.cells import run_cell

ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
LIBRARY = {
    "join_bytes": lambda *pair: struct.unpack(">H", bytes(pair))[0],
    "read_big": lambda data: struct.unpack(">Q", data.rjust(8, b"\0"))[0],
    "png_size": lambda data: struct.unpack_from(">II", data, 16),
    "little_bytes": lambda n: list(struct.pack("<I", n)),
    "layer_ids": lambda text: [n for (n,) in struct.iter_unpack("<I", base64.b64decode(text))],
    "crc32_of": zlib.crc32,
    "base64_digits": lambda *abc: [*map(ALPHABET.index, base64.b64encode(bytes(abc)).decode())],
}


def solution(name):
    return catalogue()[name].solution


def verdict_on(name, body):
    exercise = catalogue()[name]
    source = f"def {name}({', '.join(exercise.inputs.names)}): {body}"
    return judge(run_cell(source)[name], exercise)


@pytest.mark.parametrize("name", LIBRARY)
def test_a_solution_gives_what_the_library_gives(name):
    calls = [case.args for case in itertools.islice(catalogue()[name].inputs.cases(), 5_000)]
    assert len(calls) >= 25
    assert [solution(name)(*args) for args in calls] == [LIBRARY[name](*args) for args in calls]


@pytest.mark.slow
def test_every_code_point_is_encoded_measured_and_decoded_as_python_does():
    encode, length, decode = map(solution, ("utf8_bytes", "utf8_length", "utf8_code"))
    for code in itertools.chain(range(0xD800), range(0xE000, 0x110000)):
        data = chr(code).encode()
        assert (bytes(encode(code)), length(data[0]), decode(data)) == (data, len(data), code)


@pytest.mark.parametrize("name", ["moonkeep_props.png", "moonkeep_scenery.png"])
def test_the_courses_pictures_have_the_size_that_pillow_reads(name):
    path = NOTEBOOKS / "data" / name
    with Image.open(path) as picture:
        assert solution("png_size")(path.read_bytes()) == picture.size


def test_the_three_tiles_are_from_the_level():
    ids = solution("layer_ids")("JQAAACUAAIAmAAAA")
    assert ids == [37, 0x80000025, 38]
    assert ",".join(map(str, ids)) in (NOTEBOOKS / "data/moonkeep.tmx").read_text("utf-8")


def test_a_score_is_accepted_just_when_it_is_another_with_the_same_sum():
    accept = catalogue()["fool_checksum"].accept
    scores = range(0, 2**16, 5)
    same_sum = {n for n in scores if sum(struct.pack(">H", n)) == 235}
    assert {n for n in scores if accept(n) is None} == same_sum - {1000} != set()


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("join_bytes", "return high * 256 + low"),
        ("read_big", "return sum(b * 256**i for i, b in enumerate(reversed(data)))"),
        ("png_size", "import struct; return struct.unpack('>II', data[16:24])"),
        ("little_bytes", "return [n // 256**i % 256 for i in range(4)]"),
        ("little_bytes", "return bytes([n & 255, n >> 8 & 255, n >> 16 & 255, n >> 24])"),
        ("utf8_length", "return 1 + (first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0)"),
    ],
)
def test_another_right_answer_passes(name, body):
    assert verdict_on(name, body).ok


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("read_big", "return int.from_bytes(data, 'big')"),
        ("little_bytes", "return list(n.to_bytes(4, 'little'))"),
        ("utf8_bytes", "return list(chr(code).encode())"),
        ("crc32_of", "import zlib; return zlib.crc32(data)"),
        ("utf8_code", "return ord(data.decode())"),
    ],
)
def test_the_library_may_not_do_the_work(name, body):
    assert not verdict_on(name, body).ok


def test_no_one_or_two_flips_in_the_header_leave_its_crc_matching():
    chunk = int.from_bytes((NOTEBOOKS / "data/moonkeep_props.png").read_bytes()[12:33])

    def matches(flips):
        data = (chunk ^ flips).to_bytes(21)
        return zlib.crc32(data[:17]).to_bytes(4) == data[17:]

    pairs = itertools.combinations_with_replacement(range(21 * 8), 2)
    assert matches(0) and not any(matches(1 << a | 1 << b) for a, b in pairs)
