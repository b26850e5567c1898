import pytest
from support.saved_samples import as_from_another_build

import carom


@pytest.fixture(params=["same build", "another build"])
def reloaded(request, tmp_path):
    def reloaded(world, attributes=(), classes=()):
        path = tmp_path / "world.carom"
        world.save(path, attributes=attributes)
        if request.param == "another build":
            as_from_another_build(path)
        return carom.load(path, classes=classes)

    return reloaded


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("mes scènes")


@pytest.fixture(scope="module")
def load(folder):
    def load(text, name="scene.toml", **options):
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return carom.load(folder / name, **options)

    return load
