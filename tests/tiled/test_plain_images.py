"""Lesson 08's level without Pillow, against the same with it."""

import base64
import io

import numpy as np
import PIL.Image
import pytest

from bitlab.course.lessons import NOTEBOOKS
from bitlab.errors import Unreachable
from bitlab.tiled import libraries, load, plain_images, render
from bitlab.widgets.maps import Wreck
from bitlab.widgets.maps.pictures import image_address

LEVEL = NOTEBOOKS / "data" / "moonkeep.tmx"


def as_file(pixels, form="png"):
    file = io.BytesIO()
    PIL.Image.fromarray(pixels).save(file, form)
    return file.getvalue()


@pytest.mark.parametrize("through_float32", [False, True])
def test_the_level_looks_the_same(through_float32, monkeypatch):
    wanted = render(load(LEVEL), through_float32)
    monkeypatch.setattr(libraries, "_imported", lambda *_: plain_images)
    address = image_address(render(load(LEVEL), through_float32))
    shown = PIL.Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
    assert np.abs(np.asarray(shown).astype(int) - wanted).max() <= 1


def test_its_toy_draws_without_pillow(monkeypatch):
    def pictures():
        return str(Wreck(load(LEVEL)).draw()).count("base64,")

    wanted = pictures()
    monkeypatch.setattr(libraries, "_imported", lambda *_: plain_images)
    assert pictures() == wanted > 0


def test_other_images_are_read_exactly_or_said_to_need_pillow():
    pixels = np.random.default_rng(0).integers(0, 256, (40, 30, 4), np.uint8)
    assert np.array_equal(plain_images.open(io.BytesIO(as_file(pixels))), pixels)
    for other in (as_file(pixels[..., :3]), as_file(pixels, "bmp"), as_file(pixels)[:-100], b""):
        with pytest.raises(Unreachable, match="pillow"):
            plain_images.open(io.BytesIO(other))
