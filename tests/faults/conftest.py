import pytest

from tests.support.company import Company
from tests.support.processes import open_stage


@pytest.fixture
async def stage(tmp_path):
    """On the embedded store, with no process started yet."""
    async with open_stage(tmp_path) as opened:
        yield opened


@pytest.fixture
async def redis_stage(tmp_path, redis_server):
    async with open_stage(tmp_path, redis_server.url) as opened:
        yield opened


@pytest.fixture
async def company(stage):
    """A game that has just been dealt."""
    await stage.start()
    return await Company(stage).start()
