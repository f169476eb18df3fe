"""An endpoint's failure is a set-up error, and a model cannot pass its own off as one."""

import json
import time

import pytest

from mockiverse.harness.endpoint import Cause, Endpoint, EndpointError
from tests.support.postgres import free_port
from tests.support.processes import cli, serving
from tests.support.scripted_model import calling, completion, failure, scripted_model

NO_PARSER = failure('"auto" tool choice requires --enable-auto-tool-choice to be set')
OVERFLOW = "This model's maximum context length is 8192 tokens. However, you requested 9000 tokens."


@pytest.fixture(scope="module")
def drive(task_home, world):
    with serving(task_home, MOCKIVERSE_TOKEN="secret") as http:
        served = ["--server", http.base_url, "--token=secret"]

        def run(label, model, *options, status=0):
            arguments = ["run", "--agent=openai:m", f"--label={label}", *options, *served]
            with scripted_model(model) as (variables, requests):
                done = cli(task_home, *arguments, status=status, **variables)
            return world.score(label), done.stderr, requests

        yield run


@pytest.fixture
def label(request):
    return request.node.name


@pytest.fixture
def no_pauses(monkeypatch):
    pauses = []
    monkeypatch.setattr("mockiverse.harness.endpoint.time.sleep", pauses.append)
    return pauses


def working(_):
    return "Answer: decline"


def has_results(request):
    return any(message["role"] == "tool" for message in request["messages"])


def after_a_call(reply):
    return lambda request: reply if has_results(request) else calling(("made_up", {}))


def failing_from(number, reply):
    """It works for that many requests, and then fails whatever it is sent."""
    first = iter([calling(("made_up", {}))] * number)
    return lambda _: next(first, reply)


BROKEN = {
    "no tool parser": lambda request: NO_PARSER if "tools" in request else "Hello.",
    "too many tools": lambda _: failure("Invalid 'tools': array too long."),
    "500": lambda _: 500,
    "529": lambda _: 529,
    "429 after a call": after_a_call(429),
    "no template for results": after_a_call(failure("Only user and assistant roles.")),
    "an outage in mid-run": failing_from(2, 502),
    "no credit in mid-run": failing_from(2, failure("Your credit balance is too low.")),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_endpoint_is_a_set_up_error_that_resume_runs_again(drive, label, fault):
    metrics, printed, _ = drive(label, BROKEN[fault], "--limit=2", "--concurrency=1", status=1)
    assert (metrics["setup_errors"], metrics["failure_modes"]) == (2, {})
    assert "Error code" in metrics["runs"][0]["explanation"]
    assert "--resume" in printed
    metrics, _, _ = drive(label, working, "--resume")
    assert [run["finished"] and run["isolated"] for run in metrics["runs"]] == [True, True]


@pytest.mark.parametrize(("status", "runs_made"), [(401, 1), (503, 8)])
def test_the_runner_gives_up_and_no_task_counts_against_the_model(drive, label, status, runs_made):
    metrics, _, _ = drive(label, lambda _: status, "--limit=10", "--concurrency=1", status=2)
    assert (metrics["setup_errors"], metrics["failure_modes"]) == (10, {})
    assert sum(run["run_id"] is not None for run in metrics["runs"]) == runs_made
    metrics, _, _ = drive(label, working, "--resume")
    assert (metrics["planned_runs"], metrics["setup_errors"], metrics["unfinished_runs"]) == (
        10,
        0,
        0,
    )


def poisoning(reply, after):
    """The model writes something that its endpoint fails on, once it has seen some results."""

    def model(request):
        if "POISON" in json.dumps(request["messages"]):
            return reply
        seen = sum(message["role"] == "tool" for message in request["messages"])
        return calling(("POISON" if seen >= after else "made_up", {}))

    return model


MODELS_OWN = {
    "overflow at once": lambda _: failure(OVERFLOW),
    "overflow as a 500": after_a_call(failure("the request exceeds the context size", 500)),
    "overflow in a 200": after_a_call(failure(OVERFLOW, 200)),
    "an unparsable call": lambda _: failure("error parsing tool call: raw='Overloaded'", 500),
    "unparsable output": lambda _: failure("Failed to parse input at pos 9: <tool_call>", 500),
    "400 in unknown words": poisoning(400, after=0),
    "403 from moderation": poisoning(403, after=1),
    "429 for one request": poisoning(failure("Request too large for m", 429), after=1),
    "500 for its first call": poisoning(500, after=0),
    "500 for a later call": poisoning(500, after=2),
}


@pytest.mark.parametrize("fault", MODELS_OWN)
def test_an_error_that_the_model_brings_about_is_its_own_and_final(drive, label, fault):
    metrics, _, _ = drive(label, MODELS_OWN[fault], "--limit=1")
    assert (metrics["setup_errors"], metrics["unfinished_runs"]) == (0, 1)
    assert drive(label, working, "--resume")[2] == []


def test_an_outage_that_ends_with_the_last_retry_costs_nothing(drive, label):
    replies = iter([calling(("made_up", {})), *[500] * 7])
    metrics, _, _ = drive(label, lambda _: next(replies, "Answer: decline"), "--limit=1")
    assert metrics["runs"][0]["finished"]


@pytest.mark.parametrize(
    "body",
    [
        {"error": {"message": "Upstream error.", "code": 502}},
        completion({"content": "Answer: 4"}, "error"),
        completion({"content": "Answer: 4"}) | {"error": "Upstream error."},
        {"choices": []},
        {"choices": [{"index": 0}]},
        "<html>",
    ],
)
def test_an_error_with_status_200_is_retried(monkeypatch, no_pauses, body):
    with scripted_model([(200, body), "Hello.", *[(200, body)] * 7]) as (variables, requests):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        endpoint, messages = Endpoint("m"), [{"role": "user", "content": "Hello?"}]
        assert endpoint.complete(messages, time.monotonic() + 60).message.content == "Hello."
        with pytest.raises(EndpointError) as raised:
            endpoint.complete(messages, time.monotonic() + 60)
    assert raised.value.cause is Cause.FAILED
    assert requests == [{"model": "m", "messages": messages}] * 9


def test_an_unreachable_endpoint_is_reported_after_one_short_pause(monkeypatch, no_pauses):
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://me:hunter2@127.0.0.1:{free_port()}/v1")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with pytest.raises(EndpointError, match=r"cannot be reached.*OPENAI_BASE_URL") as raised:
        Endpoint("m").complete([], time.monotonic() + 60)
    assert sum(no_pauses) <= 0.5
    assert "hunter2" not in str(raised.value)
