"""The cache of what a model has read."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from mockiverse.core.answers.formats import AnswerFormat
from mockiverse.scoring.reader import AnswerReader

pytestmark = pytest.mark.quick


def test_one_reply_is_read_once_however_many_threads_meet_it(tmp_path):
    requests = []

    def complete(messages):
        requests.append(messages)
        time.sleep(0.05)
        return "Answer: 7"

    reader = AnswerReader("openai:small", complete, tmp_path)
    asked = ("How many?", AnswerFormat("a number"), "Seven, I think.")
    with ThreadPoolExecutor(4) as pool:
        readings = list(pool.map(lambda _: reader.read(*asked), range(4)))
    assert readings == ["Answer: 7"] * 4
    assert len(requests) == 1
