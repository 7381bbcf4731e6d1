import json
import struct

import pytest

from bitlab.course.lessons import NOTEBOOKS
from bitlab.draw.controls import MAX_UPLOAD
from bitlab.exercises import catalogue
from bitlab.widgets.hex_viewer import TOO_BIG, HexViewer
from bitlab.widgets.hex_viewer.formats import contents_of

PICTURE = NOTEBOOKS / "data/moonkeep_props.png"
PNG = PICTURE.read_bytes()
READERS = ("read_big", "png_size", "crc32_of", "utf8_bytes")


def viewer(file, **answers):
    return HexViewer(file, **{name: catalogue()[name].solution for name in READERS} | answers)


def test_right_readers_light_every_field_on_the_page():
    assert viewer(PICTURE)._html.count(">✓<") == 6  # the size, and two chunks' lengths and CRCs
    assert viewer("A café, 5 €, 1 😀".encode())._html.count(">✓<") == 3


def test_a_wrong_reader_is_not_mistaken_for_damage():
    html = viewer(PNG, crc32_of=lambda data: 1, png_size=lambda data: (48, 96))._html
    assert "should be EE 16 7F CF" in html and "should be 96" in html and "damaged" not in html


def test_a_flip_is_caught_and_undone_and_never_reaches_the_file(tmp_path):
    path = tmp_path / "copy.png"
    path.write_bytes(PNG)
    toy = viewer(path)
    toy.act("choose", "19")
    toy.act("toggle", "0")
    assert struct.unpack_from(">I", toy.data, 16) == (97,)
    assert "damaged: the file has EE 16 7F CF" in toy._html and path.read_bytes() == PNG
    toy.act("undo", "")
    assert toy.data == PNG and "damaged" not in toy._html


def test_a_png_cut_anywhere_is_called_cut_off():
    assert not contents_of(PNG).problem
    assert all("cut off" in contents_of(PNG[:end]).problem for end in range(1, len(PNG)))


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"", "This file is empty"),
        (PNG[:20], "This PNG is cut off"),
        (PNG[:12] + b"\0" + PNG[13:], "bytes 12 to 15 should name a chunk"),
        ("5 €".encode()[:-1], "cut off inside the character at byte 2"),
        (b"caf\xe9 au lait", "not UTF-8 text at byte 3"),
    ],
    ids=["empty", "cut PNG", "nameless chunk", "cut text", "Latin-1"],
)
def test_an_odd_file_is_explained(data, told):
    assert told in viewer(data)._html


def test_a_file_that_cannot_be_opened_leaves_the_last_one_open(tmp_path):
    (tmp_path / "huge").write_bytes(bytes(MAX_UPLOAD + 1))
    toy = viewer(PICTURE)
    for name, told in {"huge": TOO_BIG, "absent": "No file has that path", "": "a folder"}.items():
        toy.act("path", str(tmp_path / name))
        assert told in toy._html and toy.data == PNG
    toy.act("upload", json.dumps(["huge"]))  # the browser sends only the name of a huge file
    assert TOO_BIG in toy._html and toy.data == PNG


def test_a_files_name_and_text_stay_text():
    toy = viewer(b"")
    toy.on_upload(json.dumps(["<i>`a`.txt"]), b"<u>hi</u> &lt;")
    html = str(toy.draw())
    assert "&lt;i&gt;`a`.txt" in html and "&lt;u&gt;hi&lt;/u&gt; &amp;lt;" in html


def test_a_character_is_found_on_both_pages_that_it_lies_on():
    contents = contents_of("😀é😀€😀".encode())
    spans = [range(0, 4), range(4, 6), range(6, 10), range(10, 13), range(13, 17)]
    for start in range(17):
        for stop in range(start + 1, 18):
            found = [span for span, _ in contents.wide_characters(range(start, stop))]
            assert found == [span for span in spans if span.stop > start and span.start < stop]
