"""OpenEnv's protocol, frame by frame. test_frameworks.py has its real client."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.processes import COMMAND, environment, started

pytestmark = pytest.mark.quick


@pytest.fixture(scope="module")
def server(training_home):
    command = [*COMMAND, "openenv", "--suite=shop", "--label=frames", "--port=0", "--token=t"]
    given = environment(MOCKIVERSE_HOME=training_home)
    with started(command, env=given) as http:
        http.headers["authorization"] = "Bearer t"
        yield http


def opened(server, token="t", **options):
    url = str(server.base_url.copy_with(scheme="ws", path="/ws"))
    return connect(
        url, additional_headers={"Authorization": f"Bearer {token}"}, proxy=None, **options
    )


def send(socket, kind, /, **data):
    socket.send(json.dumps({"type": kind, "data": data}))
    return json.loads(socket.recv())["data"]


def test_connections_have_their_own_rows_and_the_reward_comes_last(server):
    def spend(socket, amount):
        arguments = {"customer_id": 1, "amount": amount}
        return send(socket, "step", type="call_tool", tool_name="spend", arguments=arguments)

    with opened(server) as one, opened(server) as other:
        for socket in (one, other):
            send(socket, "reset", task_id="shop-spend", episode_id="mine")
            assert spend(socket, 20)["observation"]["result"]["rows"] == [{"balance": 80.5}]
            step = send(socket, "step", type="answer", answer=80.5)
            assert (step["reward"], step["done"]) == (0, False)
            assert step["observation"]["question"].startswith("Take 5 more.")
        spend(one, 5)
        right, wrong = (send(s, "step", type="answer", answer="done") for s in (one, other))
        assert [(s["reward"], s["done"]) for s in (right, wrong)] == [(1, True), (0, True)]
        assert wrong["metadata"]["progress"] == 0.5
        assert wrong["observation"] == {"question": None}
        assert send(one, "state").items() >= {"episode_id": "mine", "step_count": 4}.items()


def test_a_seed_chooses_a_task_and_an_abandoned_run_is_closed(server, gym):
    with opened(server) as socket:
        states = [(send(socket, "reset", seed=n), send(socket, "state"))[1] for n in (1, 2, 1)]
        socket.send(json.dumps({"type": "close"}))
        with pytest.raises(ConnectionClosed):
            socket.recv()
    assert states[0]["task_id"] == states[2]["task_id"] != states[1]["task_id"]
    assert "left the episode" in gym.verdict(states[0]["run_id"]).explanation


def test_a_bad_message_gets_an_error_and_the_connection_goes_on(server):
    with opened(server) as socket:
        socket.send(b"{")
        assert json.loads(socket.recv())["data"]["code"] == "INVALID_JSON"
        assert "Send a reset" in send(socket, "step", type="list_tools")["message"]
        assert "There is no task" in send(socket, "reset", task_id="nothing")["message"]
        assert send(socket, "reset", task="shop-spend")["code"] == "VALIDATION_ERROR"
        assert send(socket, "jump")["code"] == "VALIDATION_ERROR"
        assert send(socket, "reset")["observation"]["question"]
        assert "tool_name" in send(socket, "step", type="call_tool")["message"]
    assert server.get("/schema").json().keys() == {"action", "observation", "state"}


@pytest.mark.parametrize(
    ("options", "status"), [({"token": "wrong"}, 401), ({"origin": "http://evil.example"}, 403)]
)
def test_a_web_page_or_a_stranger_cannot_connect(server, options, status):
    with pytest.raises(InvalidStatus) as refusal:
        opened(server, **options)
    assert refusal.value.response.status_code == status
