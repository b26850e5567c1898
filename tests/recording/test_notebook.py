"""What `record` returns plays in a Jupyter cell."""

import base64
import os

import pytest
from bs4 import BeautifulSoup

import carom


def recorded(path):
    world = carom.World(gravity=(0, 100))
    world.add(carom.Ball((0, 0), 5, name='"><script>alert(1)</script>'))
    return carom.record(world, path, 0.2)


def shown(recording):
    (element,) = BeautifulSoup(recording._repr_html_(), "html.parser").find_all()
    return element


def test_a_page_is_shown_whole_in_a_frame(tmp_path):
    recording = recorded(path := tmp_path / "fall.html")
    assert os.fspath(recording) == str(path)
    assert shown(recording)["srcdoc"] == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("kind", ["gif", "png"])
def test_a_picture_is_embedded(tmp_path, kind):
    heading, data = shown(recorded(path := tmp_path / f"fall.{kind}"))["src"].split(",")
    assert (heading, base64.b64decode(data)) == (f"data:image/{kind};base64", path.read_bytes())


def test_a_table_has_no_picture(tmp_path):
    assert recorded(tmp_path / "fall.csv")._repr_html_() is None
