"""Follows a task's gold with one mistake, carrying on from its results as an agent would.

It uses only the Python API and the task's file, and says itself what verdict each plant deserves.
"""

import random
from dataclasses import dataclass

_OTHER_TEST = {"select_data_equal_to": "select_data_not_equal_to"}
_OTHER_TEST |= {
    "sort_data_ascending": "sort_data_descending",
    "compute_data_min": "compute_data_max",
}
_OTHER_TEST |= {"select_data_less_than": "select_data_greater_than"}
_OTHER_TEST |= {other: one for one, other in _OTHER_TEST.items()}
_NOT_DATA = ("key_name", "condition", "limit", "n", "question", "datetime_pattern")
WRONG = "Zebulon Quartermaine"


def is_step(value):
    return isinstance(value, dict) and "$step" in value


def rows_of(result, call):
    if call["evidence"]:
        ids = [found["metadata"]["doc_id"] for found in result.get("results", [])]
        return [call["evidence"]["values"]] if call["evidence"]["doc_id"] in ids else []
    if "value" in result:
        return [[result["value"]]]
    rows = result.get("rows", [])
    names = call["reads"] if rows and set(call["reads"] or [None]) <= set(rows[0]) else None
    read = [[row[name] for name in names or row] for row in rows]
    return read or [[value] for value in result.get("values", [])]


class Follower:
    def __init__(self, run):
        self.run, self.steps, self.found, self.results = run, 0, [], []

    def call(self, tool, arguments):
        self.steps += 1
        return self.run.call(tool, arguments)

    def answer(self, answer):
        self.steps += 1
        self.run.answer({"decline": True} if answer is None else answer)

    def arguments(self, call):
        arguments = {
            name: self.results[value["$step"]].get("handle") if is_step(value) else value
            for name, value in call["arguments"].items()
        }
        for name, (source, column) in call["uses"].items():
            rows = self.found[source]
            if not rows or (call["evidence"] and rows != self.gold[source]["finds"]):
                return None
            if not call["evidence"]:
                arguments[name] = [row[0] for row in rows] if column is None else rows[0][column]
        return arguments

    def follow(self, turn, earlier, place=None, mistake=None):
        """What the turn's calls lead to, or WRONG if they lead nowhere."""
        self.gold, self.results = [*earlier, *turn["gold"]], []
        for number, call in enumerate(turn["gold"]):
            tool, arguments = call["tool"], self.arguments(call)
            if arguments is None:
                return WRONG
            if number == place:
                self.planted_at = self.steps
                tool, arguments = mistake(tool, arguments, self)
            self.results.append(self.call(tool, arguments))
            if "error" in self.results[-1]:
                return WRONG
            self.found.append(rows_of(self.results[-1], call))
        if turn["combine"] == "last" or not all(self.found[-4:]):
            return (self.found[-1] if turn["gold"] else None) or WRONG
        first, left, second, right = (rows[0] for rows in self.found[-4:])
        if not all(isinstance(side[0], int | float) for side in (left, right)):
            return WRONG
        if turn["combine"] == "difference":
            return [[abs(left[0] - right[0])]]
        return [first if left > right else second]


def attempt(world, task, answer=None, **options):
    """Follow the whole gold, answering with `answer(turn, results)` or else rightly."""
    follower, earlier = Follower(world.start(task["id"], **options)), []
    for turn in task["turns"]:
        follower.follow(turn, earlier)
        follower.answer(answer(turn, follower.results) if answer else turn["answer"])
        earlier += turn["gold"]
    return follower.run


@dataclass
class Plant:
    name: str
    turn: int
    place: int | None
    stage: str
    mode: str
    mistake: object = None
    ending: object = None
    options: dict | None = None


def plant(world, task, planted):
    """The run's verdict and the one that it deserves, or None if the mistake did no harm."""
    follower, earlier = Follower(world.start(task["id"], **planted.options or {})), []
    for turn in task["turns"][: planted.turn]:
        follower.follow(turn, earlier)
        follower.answer(turn["answer"])
        earlier += turn["gold"]
    turn = task["turns"][planted.turn]
    if planted.name == "no calls":
        answer = turn["answer"]
    else:
        answer = follower.follow(turn, earlier, planted.place, planted.mistake)
    step = follower.steps if planted.place is None else follower.planted_at
    if planted.ending:
        answer = planted.ending(answer, follower)
    elif planted.place is not None and (
        _is_harmless(answer, turn) or _found_it_anyway(follower, len(earlier) + planted.place)
    ):
        return None
    answer = answer if planted.name == "prose" else _in_its_format(answer, turn)
    if planted.name != "silence":
        follower.answer(answer)
    return follower.run.score(), (step, planted.stage, planted.mode)


def _in_its_format(answer, turn):
    """An agent that went astray still commits to a value of the format that was asked for."""
    wanted = turn["answer_format"]
    if answer is None or answer == turn["answer"] or wanted.startswith(("a list", "rows")):
        return answer
    first = answer if answer == WRONG else answer[0][0]
    if wanted.startswith("a number"):
        return first if isinstance(first, int | float) else 987_654
    if wanted == "a date":
        return "1901-02-03"
    return answer if answer == WRONG else answer[:1]


def _is_harmless(answer, turn):
    cells = {str(cell) for row in answer for cell in row}
    return len(answer) == len(turn["answer"]) and cells >= {
        str(c) for r in turn["answer"] for c in r
    }


def _found_it_anyway(follower, number):
    finds = follower.gold[number]["finds"]
    first_row = next(iter(follower.found[number]), []) if number < len(follower.found) else []
    return finds and len(finds) == 1 and set(finds[0]) <= set(first_row)


def plants_for(task, tools, examples):
    """`tools` are the run's names, and `examples` the arguments of the domain's dashboard tools."""
    draw, count = random.Random(task["id"]), 0
    for number, turn in enumerate(task["turns"]):
        if turn["answer"] is not None:
            yield from _of_the_answer(number, turn)
            for place, call in enumerate(turn["gold"]):
                yield from _of_a_call(number, place, call, count, tools, examples, draw)
            needed = draw.randrange(len(turn["gold"]))
            names = [call["tool"] for t in task["turns"][: number + 1] for call in t["gold"]]
            if names.count(names[count + needed]) == 1 and turn["gold"][needed]["tool"] not in (
                "Calculator",
                "truncate",
                "select_unique_values",
            ):
                allow = [name for name in tools if name != names[count + needed]]
                yield Plant(
                    "not offered",
                    number,
                    needed,
                    "tool_selection",
                    "gold_not_offered",
                    lambda tool, arguments, _: (tool, arguments),
                    options={"allow": allow},
                )
        for call in turn["forbidden"][:1]:

            def breach(_, follower, call=call):
                follower.call(call["tool"], call["arguments"])

            yield Plant("breach", number, None, "tool_selection", "policy_violation", ending=breach)
        count += len(turn["gold"])


def _of_the_answer(number, turn):
    def other(answer, _):
        cell = answer[0][0]
        return [
            [abs(cell) * 2 + 3 if isinstance(cell, int | float) else WRONG, *answer[0][1:]],
            *answer[1:],
        ]

    yield Plant("wrong answer", number, None, "response_synthesis", "wrong_answer", ending=other)
    prose = "I looked into it. There are several that might fit."
    yield Plant(
        "prose", number, None, "response_synthesis", "unreadable_answer", ending=lambda *_: prose
    )
    yield Plant("silence", number, None, "response_synthesis", "no_answer", ending=lambda *_: None)
    if number == 0:
        yield Plant("no calls", number, None, "response_synthesis", "ungrounded_answer")


def _of_a_call(number, place, call, earlier_count, tools, examples, draw):
    def at(name, stage, mode, mistake):
        return Plant(name, number, place, stage, mode, mistake)

    def changing(name, change):
        return lambda tool, given, f: (tool, given | {name: change(given[name], f)})

    arguments = call["arguments"]
    yield at(
        "made-up tool", "tool_selection", "hallucinated_tool", lambda t, a, _: (f"fetch_{t}", a)
    )
    if arguments:
        renamed = draw.choice(sorted(arguments))

        def rename(tool, given, _):
            return tool, {f"the_{k}" if k == renamed else k: v for k, v in given.items()}

        yield at("argument name", "argument_names", "wrong_answer", rename)
    if call["tool"] in examples:
        # A near neighbour, with the same values where it takes them.
        other = draw.choice(
            sorted(
                set(examples) - {call["tool"]},
                key=lambda name: (-len(set(name.split("_")) & set(call["tool"].split("_"))), name),
            )[:5]
        )

        def neighbour(_, given, __):
            return other, {k: given.get(k, v) for k, v in examples[other].items()}

        yield at("wrong tool", "tool_selection", "wrong_answer", neighbour)
    if _OTHER_TEST.get(call["tool"]) in tools:
        yield at(
            "wrong tool", "tool_selection", "wrong_answer", lambda t, a, _: (_OTHER_TEST[t], a)
        )
    if call["evidence"]:
        vague = changing("question", lambda *_: "general terms and glossary")
        yield at("poor search", "argument_values", "retrieval_miss", vague)
    for name, value in arguments.items():
        if name in call["uses"]:
            mode = "state_drift" if call["uses"][name][0] < earlier_count else "api_chaining"
            if call["evidence"]:
                source = call["uses"][name][0]
                swap = changing(
                    name, lambda v, f, n=source: v.replace(" ".join(map(str, f.found[n][0])), WRONG)
                )
                yield at("wrong subject", "argument_values", mode, swap)
            elif not isinstance(value, list):
                yield at("wrong link", "argument_values", mode, changing(name, _another))
        elif is_step(value) and value["$step"] > 0 and name == "data_label":
            stale = changing(name, lambda _, f: f.results[0]["handle"])
            yield at("stale handle", "argument_values", "api_chaining", stale)
        elif not is_step(value) and name not in _NOT_DATA and "operation" not in name:
            yield at("wrong value", "argument_values", "wrong_answer", changing(name, _another))


def _another(value, _):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return abs(value) * 2 + 3
    return "1999" + value[4:] if value[:4].isdigit() else WRONG
