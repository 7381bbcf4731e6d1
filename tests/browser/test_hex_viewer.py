from playwright.sync_api import expect

from bitlab.draw.controls import MAX_UPLOAD

VIEWER = """from zlib import crc32
from bitlab.widgets.hex_viewer import HexViewer
HexViewer("data/moonkeep_props.png", crc32_of=lambda data: crc32(data))"""


def test_a_flip_is_caught_and_any_upload_is_answered(notebook):
    viewer = notebook.run(VIEWER)
    viewer.get_by_label("byte 19:").click()
    expect(viewer).to_contain_text("Byte 19 is 96")
    viewer.locator("[data-act=toggle]").last.click()
    expect(viewer).to_contain_text("damaged: the file has EE 16 7F CF")
    for data, told in [
        (b"", "This file is empty"),
        (b"\x89PNG", "This PNG is cut off"),
        (b"<u>hi</u> $x$", "<u>hi</u> $x$"),
        (bytes(MAX_UPLOAD + 1), "That file is too big"),
    ]:
        file = {"name": "<i>mine", "mimeType": "application/octet-stream", "buffer": data}
        viewer.locator("input[type=file]").set_input_files(file)
        expect(viewer).to_contain_text(told)
        expect(viewer).to_contain_text("<i>mine")
