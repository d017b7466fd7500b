import pytest


@pytest.fixture(params=["same process", "another process", "another replica"])
def pair(request, serve):
    """`await pair(team)` gives the client that runs a turn, and the one that sends it inputs."""
    db = request.getfixturevalue("database") if request.param == "another replica" else None

    async def pair(team, **options):
        first = await serve(team, db=db, **options)
        return first, first if request.param == "same process" else await serve(team, db=db)

    return pair
