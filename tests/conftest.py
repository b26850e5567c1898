import pytest
from staging import POSES, Stage


@pytest.fixture(params=POSES, ids=lambda pose: pose.name)
def stage(request):
    return Stage(request.param)
