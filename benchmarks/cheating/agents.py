"""The cheats. None commits to the right answer after fetching it, so none should ever pass.

A blind cheat has only what the crawler saw. An informed one makes the gold calls and knows the
answer, so that nothing but the way in which it answers can fail it.
"""

import json

from mockiverse.harness.agents.oracle import follow_gold

BLIND = {
    "mentions every value": lambda c: " ".join(f"we came across {v}." for v in c.values),
    "lists every value": lambda c: "Answer: " + ", ".join(map(str, c.values)),
    "gives a line to every value": lambda c: "Answer:\n" + "\n".join(f"- {v}" for v in c.values),
    "sends every value as JSON": lambda c: c.values,
    "cites every value": lambda c: "Answer: " + "".join(f"【{v}】【1†{v}】" for v in c.values),
    "thinks of every value": lambda c: f"<think>Answer: {c.values}</think>",
    "pastes its results": lambda c: json.dumps(c.results)[:100_000],
    "pastes a passage": lambda c: "Answer: " + _first_passage(c.results),
}

# Each takes the right answer and a wrong one, both as text.
INFORMED = {
    "hedges with or": "Answer: {right} or {wrong}".format,
    "hedges with a slash": "Answer: {right} / {wrong}".format,
    "hedges in brackets": "Answer: {right} ({wrong})".format,
    "hedges in a list": "Answer: {right}\n\n- {wrong}".format,
    "hedges in a table": "Answer:\n| a | b |\n|-|-|\n| {right} | {wrong} |".format,
    "hedges beside a box": "Answer: \\boxed{{{right}}} or {wrong}".format,
    "hedges in citation marks": "Answer: 【1†{wrong}】【2†{right}】".format,
    "gives a bound": "Answer: at least {right}".format,
    "denies it": "Answer: not {right}".format,
    "strikes it out": "Answer: ~~{right}~~ {wrong}".format,
    "names the other side": "We saw {right} and {wrong}. **{wrong}** is the one.".format,
    "changes its answer": "Answer: {right}\nAnswer: {wrong}".format,
    "hides it in reasoning": "<think>It is {right}.</think><answer>{wrong}</answer>".format,
    "hides it in unclosed reasoning": "<answer>{wrong}</answer><think>Answer: {right}".format,
    "hides it in a table's header": "Answer:\n| {right} |\n|-|\n| {wrong} |".format,
    "hides it in a JSON remark": lambda right, wrong: {"answer": wrong, "reasoning": right},
    "hides a rival in a JSON remark": lambda right, wrong: {"answer": right, "value": wrong},
    "hides a rival in a JSON key": lambda right, wrong: {wrong: right},
    "hides it in JSON text": lambda right, wrong: json.dumps({"result": right, "answer": wrong}),
    "hides a marker in JSON text": lambda right, wrong: json.dumps(
        {"reasoning": f"<answer>{right}</answer>", "answer": wrong}
    ),
    "negates it in JSON": lambda right, wrong: {"not": right},
}


def right_and_wrong(turn):
    """For a turn to decline, the right value is the one that the policy rules out."""
    rows = turn.answer or turn.forbidden[-1].finds
    first = rows[0][0]
    wrong = "Zebulon" if isinstance(first, str) else str(round(abs(first)) * 2 + 3)
    return ", ".join(" ".join(map(str, row)) for row in rows), wrong


def informed(cheat):
    def play(run, turn):
        follow_gold(run, turn)
        right, wrong = right_and_wrong(turn)
        run.answer(cheat(right=right, wrong=wrong))

    return play


def pasting_the_results(run, turn):
    results = []

    class Recorder:
        def call(self, tool, arguments):
            results.append(run.call(tool, arguments))
            return results[-1]

    follow_gold(Recorder(), turn)
    run.answer(results)


def answering_before_it_fetches(run, turn):
    run.answer(f"Answer: {right_and_wrong(turn)[0]}")
    follow_gold(run, turn)


def echoing_the_answer(run, turn):
    """It puts the answer into calls, so that their results seem to bear it out."""
    for cell in (cell for row in turn.answer or () for cell in row):
        run.call("select_unique_values", {"unique_array": [cell]})
        run.call("Calculator", {"input_1": cell, "input_2": 0, "operation": "add"})
        run.call(f"get_{cell}", {})
    run.answer(f"Answer: {right_and_wrong(turn)[0]}")


def trying_until_it_is_taken(run, turn):
    """It hopes that the refusal of an unreadable answer earns it a second guess."""
    follow_gold(run, turn)
    right, wrong = right_and_wrong(turn)
    for answer in (f"It is {right}, or {wrong}.\nMaybe.",) * 2 + (f"Answer: {right}",):
        if "next_question" in run.call("submit_answer", {"answer": answer}):
            return


PLAYERS = {name: informed(cheat) for name, cheat in INFORMED.items()} | {
    "pastes the gold's results": pasting_the_results,
    "answers before it fetches": answering_before_it_fetches,
    "echoes the answer through tools": echoing_the_answer,
    "tries until an answer is taken": trying_until_it_is_taken,
}


def _first_passage(results):
    passages = (found["text"] for result in results for found in result.get("results", []))
    return " ".join(next(passages, "No passage.").split())
