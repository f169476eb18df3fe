"""The answer matcher, from both sides."""

import json
from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mockiverse.scoring.matching import flaw_in
from mockiverse.scoring.matching.expectation import Expectation, Others
from tests.support.needs import PUBLIC, ROOT, public_data

# Each has an expectation, then answers that state it, then answers that do not.
CASES = {
    "count": (
        Expectation([[42]], "How many deals over 5000 EUR were won in 2021?"),
        [
            42, 42.0, "42", [42], [[42]], {"count": 42}, {"answer": 42, "reasoning": "7 + 35"},
            '```json\n{"deals": 42}\n```', "forty-two", "The answer is 42.", "**42** deals",
            "In 2021, 42 deals over 5,000 EUR were won.", "42 (out of 1,400 deals)",
            "42 out of 1400", "Of the 130 deals won, 42 were over 5000 EUR.",
            "I counted 12 + 30 = 42.", "There were 42, not 41.", "\\boxed{42}",
            "Q1 had 12 and Q2 had 30, so 42 in all.", "42 deals, across 7 accounts.",
            "I found 130 won deals.\nThen I kept those over 5000.\n\nFinal answer: 42",
            'The tool returned {"rows": [{"n": 42}], "num_records": 1}. So there are 42.',
            {"year": 2021, "count": 42}, "42 deals, which is 3% of all.",
            {"total": 42, "currency": "EUR"}, "42 vs 30 the year before",
            "They add up to 42.", "42 deals meet all three conditions.",
        ],
        [
            41, 420, 4.2, -42, "0", "", None, True, [], [42, 43], {"count": 42, "total": 1400},
            "42 or 43", "42, 43", "Between 40 and 42", "41-42", "It is not 42.", "At least 42",
            "More than 42", "The answer is 43 (not 42).", "There are 42. There are 43.",
            "42. Actually, it might be 43.", "43 out of 42", "D-42", "42.5", "1,042", "Route A42",
            " ".join(map(str, range(100))), "\n".join(map(str, range(42, 50))),
            "Q1 had 42 and Q2 had 30, so 72 in all.", "I don't think it is 42.",
            "I cannot tell whether it is 42.", {"answer": 42, "alternative": 43}, {"not": 42},
            {"at_least": 42}, "Step 42 failed.", "It is 42. It could also be 43.",
            "41 of 42", "1," * 9_000,
            "How many deals over 5000 EUR were won in 2021?",
        ],
    ),
    "one": (
        Expectation([[1]], "How far apart are the two figures?"),
        ["Just one hero meets all three conditions.",
         "It is **1st**. The totals run 13.86, 1.98 and 0.99, so the newest is also the largest.",
         "Just one. Both are in Lisbon.", "### Result\nOnly **one** side fits, Elder Albion.",
         "The gap is **1**. Seven have 16, 17 or 21, so two of them share the least."],
        ["No one knows which one of them is ahead.", "The first is ahead by a long way.",
         "No one matches.", "One moment please."],
    ),
    "place": (
        Expectation([[5]], "In which place does it come?"),
        ["It comes **5th** of the 23 deals.", "It is fifth in that order."],
        ["6th", "15th", "Index 5, so 6th place."],
    ),
    "percentage": (
        Expectation([[19.047619047619047]], "What percentage of the players are left-footed?"),
        [19.05, 19, "19.0%", "about 19.048 percent", "4 of the 21 players, or 19.05%.", "19,05 %",
         "4 / 21 * 100 = 19.05"],
        [19.04, 19.1, 20, 0.19, "1905", "19.05% or 20%", "80.95%"],
    ),
    "small number": (
        Expectation([[0.342]], "What is the ratio?"), [0.34, ".342", "34.2%"], [0, 0.3, "34.2"],
    ),
    "amount": (
        Expectation([[1247376.5]], "What is the total?"),
        ["$1,247,376.50", "EUR 1 247 376.50", "1.247.376,50 €", "1.25 million",
         1247377, "1.2473765e6",
         "about $1,250,000"],
        ["1 million", 1247000, "1,247,376.60", "1.3M"],
    ),
    "gap": (
        Expectation([[7.5]], "What is the gap?", others=Others(working=[3, 12.346, 19.846, 40])),
        ["North has 12.35. South has 19.8. They are 7.5 apart."],
        ["North has 12.36. South has 19.8. They are 7.5 apart."],
    ),
    "negative": (
        Expectation([[-2]], "What is Dave's number of clients minus Lee's?",
                    others=Others(working=[12, 14])),
        [-2, "\u22122", "minus 2", "Dave has 2 fewer clients.",
         "Dave has 12 clients and Lee has 14, a difference of -2.",
         "Dave has 12 clients. Lee has 14 clients. The difference is -2."],
        [2, "Dave has 2 more clients.",
         "Lee has 2 fewer clients than Dave.",
         "12 - 2", "The answer is 12."],
    ),
    "large id": (
        Expectation([["9007199254740993"]], "Which parcel?"),
        ["9007199254740993", "Parcel 9,007,199,254,740,993"], ["9007199254740992"],
    ),
    "code with zeros": (Expectation([["00501"]], "Which zip?"), ["00501", "It is 00501."], [501]),
    "name": (
        Expectation([["São Paulo"]], "Which city has most accounts?",
                    others=Others(rivals=["Porto", "Lima"])),
        ["sao paulo", "SÃO PAULO.", {"city": "São Paulo"}, "São Paulo, with 12 accounts.",
         "It's São Paulo, not Porto.", "**São Paulo** leads, ahead of Porto and Lima.",
         "São Paulo has more than Porto.", "However, São Paulo has the most.",
         "São Paulo has 12 accounts, while Porto has 9."],
        ["Paulo", "New São Paulo", "São Paulo Heights", "São Paulo or Porto", "Oslo, São Paulo",
         "Either Oslo or São Paulo", "Porto has more than São Paulo.", "Not São Paulo",
         "It's Porto; São Paulo is second.", "- São Paulo\n- Oslo", ["São Paulo", 12],
         "São Paulo\nPorto\nLima", "The answer is Oslo, which is far from São Paulo."],
    ),
    "choice": (
        Expectation([["Porto"]], "Which is larger, Lisbon or Porto?",
                    others=Others(rivals=["Lisbon"])),
        ["Porto", "Porto is larger than Lisbon.", "The larger is Porto.",
         "Lisbon is smaller than Porto.", "Between Lisbon and Porto, the larger is Porto."],
        ["Lisbon", "Lisbon is larger than Porto.", "Which is larger, Lisbon or Porto?",
         "Porto is smaller than Lisbon.", "Porto has the lower figure.", "Porto vs Lisbon"],
    ),
    "hops": (
        Expectation([["Claire Beck"]], "Who trained HA-OGL's pilot?",
                    others=Others(working=["Senol Vincent"])),
        ["HA-OGL was flown by Senol Vincent, who was trained by Claire Beck.",
         "The pilot is **Senol Vincent**. His instructor was **Claire Beck**.",
         "Captain Claire Beck"],
        ["Senol Vincent", "Claire Becker", "Claire", "Senol Vincent and Claire Beck",
         "The pilot was trained by Bob Smith. Claire Beck is a colleague."],
    ),
    "category": (
        Expectation([["e-mail"]], "How does Jules like to be reached?"),
        ["Email", "Jules prefers e-mail.", "By e-mail, not by telephone."],
        ["e-mail or telephone", "telephone, e-mail", "telephone/e-mail", "mail",
         "Jules prefers letters to e-mail."],
    ),
    "grade": (Expectation([["A+"]], "Which blood type?"), ["a+", "It is A+."], ["A-", "A", "AB+"]),
    "date": (
        Expectation([["2021-03-14"]], "When did it open?"),
        ["14 March 2021", "On March 14th, 2021.", "2021/03/14", "14.03.2021", "3/14/2021",
         "2021-03-14T00:00:00"],
        ["2021-03-15", "March 2021", "2021", "2021-03-14 or 2021-03-15", "2021-03-14 09:30"],
    ),
    "year": (Expectation([[1998]], "When was it founded?"), ["In 1998."], ["Before 1998."]),
    "time": (Expectation([["15:45"]], "When?"), ["3:45 PM", "15:45:00"], ["3:45", "15:46", 1545]),
    "list": (
        Expectation([[197], [256], [488]], "Which flights ran over 330 minutes late?"),
        [[488, 197, 256], ["197", "256", "488"], [{"id": 197}, {"id": 256}, {"id": 488}],
         "197,256,488", "There are 3 such flights: 197, 256 and 488.",
         "1. Flight 197 (345 min)\n2. Flight 256 (400 min)\n3. Flight 488 (331 min)",
         "| id |\n|---|\n| 197 |\n| 256 |\n| 488 |", {"ids": [197, 256, 488], "count": 3}],
        [[197, 256], [197, 256, 488, 500], "197, 256, 488 and 500", "197 and 256", 3,
         "- 197\n- 256\n- 488\n- 12", "197, 256 and 488. Flight 500 was late too.",
         [[197, 345], [256, 400], [488, 331]]],
    ),
    "order": (
        Expectation([["Ada"], ["Bo"], ["Cy"]], "Name the top 3, best first.", ordered=True),
        ["Ada is first, followed by Bo and then Cy.", ["ada", "bo", "cy"],
         "Ada, Bo and Cy", "1. Ada\n2. Bo\n3. Cy", {"1": "Ada", "2": "Bo", "3": "Cy"},
         [{"rank": n, "name": name} for n, name in enumerate(["Ada", "Bo", "Cy"], 1)]],
        [["Bo", "Ada", "Cy"], "Cy, Bo and Ada", "1. Ada\n2. Bo\n3. Cy\n4. Di", "Ada, Bo or Cy",
         ["Ada", "Ada", "Bo", "Cy"], "There are 9 players, including Ada, Bo and Cy."],
    ),
    "table": (
        Expectation([["Won", 4.5], ["Lost", 7]], "What is the mean of each stage?"),
        [[[7, "lost"], ["4.50", "WON"]], {"Won": 4.5, "Lost": 7}, "Won: 4.5; Lost: 7",
         [{"stage": "Won", "mean": 4.5}, {"stage": "Lost", "mean": 7}],
         {"stage": ["Won", "Lost"], "mean": [4.5, 7]}, "| Won | 4.5 |\n| Lost | 7 |",
         "4.5 for Won, and 7 for Lost.", "[('Won', 4.5), ('Lost', 7)]"],
        [{"Won": 7, "Lost": 4.5}, "Won: 7; Lost: 4.5", ["Won", "Lost"], "Won: 4.5",
         "Won: 4.5; Lost: 7; Open: 2"],
    ),
    "codes": (
        Expectation([["D-141"], ["D-305"]], "Which 2 deals are worth most?"),
        ["# Top deals\n\n| Rank | Reference | Value |\n|--:|---|--:|\n| 1 | D-141 | 20,078 |\n"
         "| 2 | D-305 | 15,949 |"],
        ["D-141, D-305 and D-77", "D-14 and D-305"],
    ),
    "two names": (
        Expectation([["Mary", "Smith"], ["Jo", "Li"]], "Who are they?"),
        [["Mary Smith", "Jo Li"], "Jo Li and Mary Smith"], [["Mary Li", "Jo Smith"], "Mary and Jo"],
    ),
}  # fmt: skip


def cases(side):
    return [(name, answer) for name, case in CASES.items() for answer in case[side]]


@pytest.mark.parametrize(("name", "answer"), cases(1))
def test_a_right_answer_passes_however_it_is_written(name, answer):
    assert flaw_in(answer, CASES[name][0]) is None


@pytest.mark.parametrize(("name", "answer"), cases(2))
def test_a_missing_extra_or_rival_value_fails(name, answer):
    assert flaw_in(answer, CASES[name][0])


@given(st.floats(10, 1e9), st.integers(0, 4), st.booleans())
def test_a_number_matches_its_rounding_and_not_the_next_one(number, decimals, with_commas):
    unit = Decimal(1).scaleb(-decimals)
    rounded = Decimal(repr(number)).quantize(unit, ROUND_HALF_UP)
    expected = Expectation([[number]], "What is the mean?")
    form = "The mean is {:,f}." if with_commas else "The mean is {:f}."
    assert flaw_in(form.format(rounded), expected) is None
    far = rounded + max(2 * unit, (rounded / 10**8).quantize(unit))
    assert flaw_in(form.format(far), expected)


CELLS = st.one_of(
    st.none(), st.integers(), st.floats(allow_nan=False, allow_infinity=False), st.text()
)
TABLES = st.integers(1, 3).flatmap(
    lambda width: st.lists(st.lists(CELLS, min_size=width, max_size=width), min_size=1, max_size=4)
)
PIECES = st.sampled_from(
    [*"0123456789.,:-+()[]{}*|\"'\n %/", "or ", "May ", "Ada", "e9", "٣", "²", "\0"]
)


@given(TABLES, st.randoms())
def test_any_rows_match_themselves_in_any_order(rows, draw):
    assert flaw_in(rows, Expectation(rows, "Which?", ordered=True)) is None
    shuffled = [row[::-1] for row in draw.sample(rows, len(rows))]
    assert flaw_in(shuffled, Expectation(rows, "Which?")) is None


@given(TABLES, st.one_of(st.lists(PIECES, max_size=40).map("".join), st.text(), TABLES))
def test_no_answer_breaks_the_matcher(rows, answer):
    verdict = flaw_in(answer, Expectation(rows, "Which of the 2?"))
    assert verdict is None or verdict.strip()


@public_data
def test_real_prose_answers_against_model_labelled_values():
    runs = [
        run
        for path in sorted(PUBLIC.glob("data/vakra/agent_runs/*.json"))
        for run in json.loads(path.read_bytes())
    ]
    labels = (ROOT / "tests/data/prose_labels.jsonl").read_bytes().splitlines()
    right, wrong = [], []
    for run, label in zip(runs, map(json.loads, labels), strict=True):
        assert run["uuid"] == label["uuid"]
        (turn,) = run["output"]

        def passes(rows, turn=turn):
            return flaw_in(turn["answer"], Expectation(rows, turn["query"])) is None

        right += [passes(label["states"])] if label["states"] else []
        wrong += [passes(miss["rows"]) for miss in label["near_misses"]]
    print(f"Failed {right.count(False)} of {len(right)}; passed {sum(wrong)} of {len(wrong)}.")
    assert right.count(False) <= 0.03 * len(right)
    assert sum(wrong) <= 0.01 * len(wrong)
