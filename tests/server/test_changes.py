"""An idle client hears that its thread has changed, and one that is behind does no harm."""

import asyncio
import signal
from pathlib import Path
from typing import Annotated

import pytest
from fastapi import Depends
from support.chatting import echo, refunding
from support.client import run_input
from support.waiting import until

from cuecard import Agent, Limits


async def standing(client, **params):
    response = await client.http.get("/threads/t/changes", params=params)
    assert response.status_code == 200, response.text
    return response.json()


async def waiting(client):
    """A request for the next change, which has had time to be answered too early."""
    version = (await standing(client))["version"]
    task = asyncio.create_task(standing(client, version=version, wait=True))
    assert not (await asyncio.wait([task], timeout=0.7))[0]
    return task


async def send(client, seen, body):
    return await client.http.post("/agui", headers={"Cuecard-Seen": str(seen)}, json=body)


async def test_it_hears_of_a_turn_a_rename_and_a_deletion_on_another_replica(serve):
    here, there = await serve(echo(), db="shared.db"), await serve(echo(), db="shared.db")
    first = await there.send("One")

    change = await waiting(here)
    await there.send("Two")
    assert (await change)["lastEventId"] > int(first.last_id)

    change = await waiting(here)
    await there.rename("t", "Numbers")
    assert (await change)["title"] == "Numbers"

    change = await waiting(here)
    await there.delete()
    assert await change == {"deleted": True}
    assert (await here.http.get("/threads/t/changes")).status_code == 404


async def test_without_a_change_it_answers_when_a_keep_alive_is_due(serve):
    client = await serve(echo(), limits=Limits(keepalive_seconds=0.1))
    await client.send("One")
    before = await standing(client)
    assert await standing(client, version=before["version"], wait=True) == before


async def test_a_request_that_waits_holds_nothing_of_the_apps_auth(serve):
    held = []

    async def connection():
        held.append("connection")
        yield
        held.pop()

    async def user(_: Annotated[None, Depends(connection)]):
        return "ann"

    client = await serve(echo(), auth=user)
    await client.send("One")
    change = await waiting(client)
    await until(lambda: not held)
    assert not change.done()
    await client.delete()
    await change


async def test_a_request_that_waits_holds_up_no_shutdown(spawn, connect):
    Path("app.py").write_text(
        "from fastapi import FastAPI\n"
        "from support.chatting import echo\n"
        "from cuecard import AGUI, Limits\n"
        "app = FastAPI()\n"
        "app.include_router(AGUI(echo(), limits=Limits(keepalive_seconds=600)).get_router())\n"
    )
    process = await spawn("uvicorn", "app:app")
    client = connect(process.url)
    await client.send("One")
    change = await waiting(client)
    await process.stop(signal.SIGTERM)
    with pytest.raises(AssertionError, match="shutting down"):
        await change


async def test_a_client_that_is_behind_stops_no_reply(serve, fake):
    client = await serve(Agent("a", model=fake.model({"text": "Whole.", "stall": "gate"})))
    async with client.start("One") as stream:
        await stream.until("TEXT_MESSAGE_CONTENT")
        await until(lambda: fake.stalled["gate"])
        for seen in (0, (await standing(client))["lastEventId"]):
            assert (await send(client, seen, run_input("Two"))).status_code == 409
        fake.release("gate")
        assert (await stream.finish()).outcome == "success"


async def test_a_client_that_is_behind_hides_no_turn_and_revives_no_thread(serve):
    client = await serve(echo())
    first, second = await client.send("One"), await client.send("Two")
    assert (await send(client, first.last_id, run_input("Late"))).status_code == 409

    body = run_input("Three")
    for _ in range(2):  # The second is a retry, whose first try is what it has not seen.
        assert (await send(client, second.last_id, body)).status_code == 200
    assert (await client.thread())["messages"][-1]["content"] == "Reply 3 to One + Two + Three."

    await client.delete()
    assert (await send(client, second.last_id, run_input("Late"))).status_code == 404
    assert (await client.threads())["threads"] == []


async def test_a_client_that_is_current_may_skip_what_waits(serve):
    client = await serve(refunding([], 1))
    paused = await client.send("Refund")
    resume = [{"interruptId": paused.interrupts[0]["id"], "status": "cancelled"}]
    await send(client, paused.last_id, run_input("Never mind", resume=resume))
    assert (await client.thread())["status"] == "completed"


async def test_a_client_that_is_current_may_edit_a_turn_that_waits(serve):
    client = await serve(refunding([], 1))
    first = run_input("Refund")
    paused = await client.post(first)
    edit = run_input(messages=[first["messages"][0] | {"content": "Refund it"}])
    assert (await send(client, paused.last_id, edit)).status_code == 200
    assert len((await client.thread())["branches"]) == 2


async def test_of_clients_that_send_together_one_is_taken(serve):
    client = await serve(echo())
    seen = (await client.send("One")).last_id
    answers = await asyncio.gather(*[send(client, seen, run_input("Two")) for _ in range(8)])
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
