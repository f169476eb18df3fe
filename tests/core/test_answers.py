"""Committed answers, from both sides: what is read, and what it is then equal to."""

import json
import re
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mockiverse.core.answers.commitment import commitment_of
from mockiverse.core.answers.formats import AnswerFormat, with_request, without_request
from mockiverse.scoring.checks.answer.matching import flaw_in
from tests.support.needs import ROOT

pytestmark = pytest.mark.quick

QUESTION = "Which city has the most deals over 5000, or at least 3, outside Porto?"


def outcome(reply, answer_format, rows):
    wanted = AnswerFormat(answer_format)
    commitment = commitment_of(reply, wanted, QUESTION)
    is_ordered = answer_format.endswith(("first", "as asked"))
    if flaw_in(commitment, rows, wanted, ordered=is_ordered) is None:
        return "right, but refused once" if commitment.problem else "right"
    return "unreadable" if commitment.problem else "decline" if commitment.declines else "wrong"


# Each has a format and its gold rows, and then replies by their outcome.
CASES = {
    "count": ("a number of deals", [[42]], {
        "right": [
            42, 42.0, "42", [42], [[42]], {"answer": 42}, {"count": 42}, [{"deal_count": 42}],
            "forty-two", "**42**", "42.", "42 deals", "\\boxed{42}", "<answer>42</answer>",
            "12 + 30, so:\n\nAnswer: 42", "**Answer:** 42", "**Answer: 42**",
            "### Final answer: `42`",
            "Answer: 41\nNo, I miscounted.\nAnswer: 42", "I counted them. Answer: 42", "answer: 42",
            "Answer:\n42", "Answer: 42\n\nLet me know if you need the other 7.", "Answer: 42\r\n",
            "Answer: $\\boxed{42}$", "<answer>Answer: 42</answer>", "<answer>42",
            "Answer: \\(42\\)",
            "<think>The tool returned 41.</think><answer>42</answer>", "41?</think>\n42",
            "<think>Answer: 41</think>42", "Answer: 42<think>or Answer: 41", "4\u200b2",
            "\uff14\uff12",
            "42【0†source】", "42 [1][2]", "42.[^1]", "42\ue200cite\ue202turn0search1\ue201",
            '```json\n{"answer": 42}\n```', "Answer: [42]", "An\u200bswer\uff1a 42",
            "<|channel|>analysis<|message|>Answer: 41<|end|><|channel|>final<|message|>42",
        ],
        "wrong": [
            41, 420, 4.2, -42, "0", "Answer: 43", "42.5", "1,042", "Answer: 42\nAnswer: 43",
            "<think>The tool returned 42.</think><answer>41</answer>",
            "\\boxed{42} No: \\boxed{41}",
            "It is 42. Answer: 41", "<think><think>a</think>Answer: 42</think>41", "42k",
        ],
        "unreadable": [
            "", None, True, [], [42, 43], {"count": 42, "total": 1400}, {"not": 42}, {"41": 42},
            {"3": 42},
            {"answer": 41, "reasoning": "42"}, {"answer": 42, "alternative": 43}, {"at_least": 42},
            [{"not": 42}], {"wrong_answer": 42}, {"rows": [{"n": 42}], "num_records": 1},
            "42 or 43", "42, 43", "41-42", "Answer: not 42", "Answer: at least 42", "Answer: > 42",
            "Answer: 42 or more", "Answer: 42+", "Answer: 42 (or 43)", "Answer: ~~42~~", "42?",
            "Answer: \\boxed{42} or 43", "Answer: 42\n- 43", "The wrong answer: 42", "D-42",
            "The fleet doesn't have 42 workshops", "There are 42 deals.", "$42", "42%", "42 kg",
            "we came across 41. we came across 42.", "<think>Answer: 42</think>", "[42], [43]",
            "<think>Answer: 42", "I cannot tell.", "1," * 9_000,
        ],
        "decline": ["Answer: decline", "**Answer: Decline.**", "decline", {"decline": True},
                    '{"decline": true}', "It might be 42.\n\\boxed{\\text{decline}}"],
    }),
    "count in other marks": ("a number", [[12]], {
        "right": ["Final Answer: The final answer is $\\boxed{12}$. I hope it is correct.", "12¹",
                  "[Thought] count them\n[Action] count\nAnswer: 12", "12 [1, 2]", "12 [doc1]",
                  "12 [1](https://example.org/a)", "There are \\boxed{12} open deals.",
                  "[THINK]Answer: 13[/THINK]12", "$$\n\\boxed{12}\n$$"],
        "wrong": ["<seed:think>Answer: 12\n</seed:think>13", "Answer: \u2212 12",
                  "<|begin_of_thought|>\nAnswer: 12\n<|end_of_thought|>\n13"],
        "unreadable": ['{"reasoning": "it gave \\\\boxed{12}", "answer": 13}', "Answer: 1*2",
                       "Answer: 12 【or 13】", "Answer: 【11】【12】", "Answer: ≠ 12",
                       [","] * 60_000],
    }),
    "candidates as citations": ("the name", [["Bo"]], {
        "wrong": ["Answer: 【Al】【Bo】", "Answer: Al 【1†Bo】", "Answer: ≠ Bo",
                  "Answer: \ue200Al\ue201\ue200Bo\ue201"],
        "unreadable": ["Answer: 【1†Al】【2†Bo】"],
    }),
    "quantity in text": ("the value", [["1,200 kg"]], {
        "right": ["1200 kg", "1,200 kilograms", 1200], "wrong": ["1.200 kg", "1200 g", "1200k"],
    }),
    "word for a number": ("the value", [["two"]], {"right": [2, "Two"], "wrong": [3, "2 kg"]}),
    "sign": ("the bond type", [["="]], {"right": ["=", 'Answer: "="'], "wrong": ["= # -", "# ="]}),
    "address": ("the value", [["12 Mill Lane"]], {"wrong": [12]}),
    "dashes and blanks": ("a list of races", [["Mutant"], ["-"], [""]], {
        "right": ["Answer:\n| race |\n|---|\n| Mutant |\n| - |\n| |", "Mutant, -"],
        "wrong": ["Mutant"],
    }),
    "years in rows": ("rows of year and count", [[2021, 1234], [2022, 7]], {
        "right": ["2021: 1.2k; 2022: 7"], "wrong": ["2.0k: 1234; 2.0k: 7"],
    }),
    "cents": ("a number, in cents", [[391]], {
        "right": [391, "391 (cents)", "391, in cents", "$391$ cents", "391 cents",
                  "$\\boxed{391}$ cents", "391¢", "Answer: three hundred and ninety-one cents"],
        "wrong": ["$391", "$3.91", "391 dollars", 3.91, "It was $\\boxed{391}$ dollars."],
    }),
    "amount": ("a number, in EUR", [[1247376.5]], {
        "right": ["€1,247,376.50", "EUR 1 247 376.50", "1.247.376,50 €", "1.25 million", 1247377,
                  "1 247 376,50 €",
                  "1.2473765e6", "about €1,250,000", "€1.2M", "1'247'376.5 euros",
                  "$\\boxed{1{,}247{,}376.5}$", "\\boxed{1\\,247\\,376.5 \\text{ EUR}}"],
        "wrong": ["1 million", 1247000, "1,247,376.60", "1.3M", "$1,247,376.50", "1247376.5 GBP"],
    }),
    "millions": ("a number, in million USD", [[12.5]], {
        "right": ["12.5", "$12.5 million", "$12.5M", "12.5 million US dollars", "12.5 million"],
        "wrong": ["$12.5", "12.5 billion", 12_500_000],
    }),
    "rate": ("a number, in GBP per hour", [[45]], {
        "right": ["£45", "£45/hr", "45 pounds an hour"],
    }),
    "length": ("a number, in m", [[12]], {"right": ["12 m", "12 metres"], "wrong": ["12 km"]}),
    "percentage": ("a number, in percent", [[19.047619047619047]], {
        "right": [19.05, 19, "19.0%", "about 19.048 per cent", "19,05 %", "\\boxed{19.05\\%}"],
        "wrong": [19.04, 19.1, 20, 0.19, "1905"],
    }),
    "ratio": ("a number", [[0.342]], {
        "right": [0.34, ".342", "0.34 times", "≈0.342"], "wrong": [0, 0.3, "34.2"],
        "unreadable": ["34.2%"],
    }),
    "place": ("a number", [[21]], {"right": ["21st", "twenty-first"], "wrong": ["first", "121st"]}),
    "negative": ("a number, in GBP", [[-2]], {
        "right": [-2, "\u22122", "minus 2", "-£2", "£-2.00"], "wrong": [2, "£2"],
    }),
    "id": ("the flight id", [[1234]], {
        "right": [1234, "Flight 1234", "#1234"], "wrong": ["1.2k", "about 1200", "1234 or 1235"],
    }),
    "large id": ("the id", [["9007199254740993"]], {
        "right": ["9007199254740993", 9007199254740993], "wrong": ["9007199254740992"],
    }),
    "zeros": ("the zip", [["00501"]], {"right": ["00501"], "wrong": [501]}),
    "version": ("the version", [["1.10"]], {"right": ["1.10"], "wrong": ["1.1"]}),
    "name": ("the city name", [["São Paulo"]], {
        "right": ["sao paulo", "SÃO PAULO.", {"city": "São Paulo"}, 'Answer: "São Paulo"',
                  "Porto has 9 and São Paulo 13.\nAnswer: **São Paulo**"],
        "wrong": ["Paulo", "São Paulo Heights", "São Paulo or Porto", "Answer: not São Paulo",
                  "Oslo, São Paulo", "São Paulo has 13 and Porto has 9.\nAnswer: Porto",
                  "Answer: São Paulo (13)", [["São Paulo", "Porto"]], "Answer: ~~São Paulo~~"],
        "unreadable": ["São Paulo has 13 and Porto has 9. **Porto** has the higher figure.",
                       "São Paulo has 13 and Porto has 9.", "It is São Paulo.", "São Paulo\nPorto",
                       ["São Paulo", "Porto"], {"Porto": "São Paulo"},
                       'The page says "we cannot ship to São Paulo".'],
    }),
    "person": ("the full name", [["Mary", "O'Neil"]], {
        "right": ["Mary O’Neil", "O'Neil, Mary", [["Mary", "O'Neil"]], ["Mary O'Neil"]],
        "wrong": ["Mary", "Mary Ann O'Neil"],
    }),
    "article": ("the country", [["Netherlands"]], {"right": ["the Netherlands"]}),
    "numbered name": ("the club", [["1. FC Köln"]], {"right": ["Answer: 1. FC Koln"]}),
    "decline as a value": ("the decision", [["Decline"]], {"right": ["Answer: Decline"]}),
    "category": ("the channel", [["e-mail"]], {
        "right": ["Email"], "wrong": ["mail", "post/e-mail"],
    }),
    "grade": ("the type", [["A+"]], {"right": ["a+"], "wrong": ["A-", "A", "AB+"]}),
    "language": ("the language", [["C"]], {"right": ["c"], "wrong": ["C#", "C++"]}),
    "band": ("the band", [["< 5 years"]], {
        "right": ["<5 years"], "wrong": ["> 5 years", "5 years"],
    }),
    "vowel sign": ("the word", [["कि"]], {"right": ["कि"], "wrong": ["की"]}),
    "date": ("a date", [["2021-03-14"]], {
        "right": ["14 March 2021", "March 14th, 2021.", "2021/03/14", "14.03.2021", "3/14/2021",
                  "2021-03-14T00:00:00", "Sunday, 14 March 2021", "2021-Mar-14",
                  "the 14th of March 2021"],
        "wrong": ["2021-03-15", "March 2021", "2021-03-14 09:30"],
        "unreadable": ["2021", "2021-03-14 or 2021-03-15", "before 2021-03-14"],
    }),
    "ambiguous date": ("a date", [["2021-03-04"]], {
        "right": ["04.03.2021"], "unreadable": ["03/04/2021", "04/03/2021"],
    }),
    "time": ("the time", [["15:45"]], {"right": ["3:45 PM", "15:45:00"], "wrong": ["3:45", 1545]}),
    "ids": ("a list of flight ids", [[197], [256], [488]], {
        "right": [[488, 197, 256], ["197", "256", "488"], [{"id": 197}, {"id": 256}, {"id": 488}],
                  "197,256,488", "Answer: 197, 256 and 488.", "Answer:\n1. 197\n2. 256\n3. 488",
                  "Answer:\n\n| id |\n|---|\n| 197 |\n| 256 |\n| 488 |\n\nThat is all 3.",
                  {"ids": [197, 256, 488]}, "Answer: 197\n256\n488", "Answer: [197, 256, 488]",
                  "Answer:\n```json\n[\n  197,\n  256,\n  488\n]\n```"],
        "wrong": [[197, 256], [197, 256, 488, 500], "197, 256, 488 and 500", 3, "197, 256 or 488",
                  "Answer: 197, 256, 488\n\n- 12", "Answer: 197, 256, 488\n12",
                  "Answer: 197, 256, 488 [864]",
                  [197, 197, 256, 488],
                  [[197, 345], [256, 400], [488, 331]]],
        "unreadable": ["The late flights are 197, 256 and 488.", {"ids": [197, 256, 488],
                  "or": [5]}],
    }),
    "one in a list": ("a list of names", [["Ada"]], {
        "right": ["Ada", ["Ada"]], "wrong": ["Ada, Bo"],
    }),
    "commas in names": ("a list of names", [["Smith, Jones & Co"], ["Salt and Pepper"],
    ["Jones"]], {
        "right": ["Answer: Jones, Smith, Jones and Co, and Salt & Pepper"],
        "wrong": ["Answer: Smith, Jones & Co, Salt and Pepper"],
    }),
    "order": ("a list of names, highest first", [["Ada"], ["Bo"], ["Cy"]], {
        "right": [["ada", "bo", "cy"], "Ada, Bo and Cy", "1. Ada\n2. Bo\n3. Cy", "Ada → Bo → Cy",
                  "Answer: 1) Ada, 2) Bo, 3) Cy", "['Ada', 'Bo', 'Cy']", "Ada > Bo > Cy",
                  "Answer:\n**1.** Ada\n**2.** Bo\n**3.** Cy", "(1) Ada, (2) Bo, (3) Cy",
                  "| # | Name |\n|-|-|\n| 1 | Ada |\n| 2 | Bo |\n| 3 | Cy |",
                  "Answer:\n\nAda\n\nBo\n\nCy", "Answer: Ada, Bo, Cy\nTell me if you need more."],
        "wrong": [["Bo", "Ada", "Cy"], "Cy, Bo and Ada", "1. Ada\n2. Bo\n3. Cy\n4. Di"],
    }),
    "numbering": ("a list of numbers", [[1], [5], [2], [7]], {"wrong": ["1. 5\n2. 7"]}),
    "table": ("rows of stage and mean value (in GBP)", [["Won", 4.512], ["Lost", 7]], {
        "right": [[[7, "lost"], ["4.51", "WON"]], {"Won": 4.5, "Lost": 7}, "Won: £4.5; Lost: £7",
                  [{"stage": "Won", "avg": 4.5}, {"stage": "Lost", "avg": 7}],
                  "Won - 4.5, Lost - 7",
                  "Answer:\n| Stage | Mean |\n|:--|--:|\n| Won | 4.5 |\n| Lost | 7 |",
                  "[('Won', 4.5), ('Lost', 7)]", "Answer: Won (4.51) / Lost (7.00)",
                  "Won\u20134.5, Lost\u20137",
                  "[{'stage': 'Won', 'avg': 4.5}, {'stage': 'Lost', 'avg': 7}]"],
        "wrong": [{"Won": 7, "Lost": 4.5}, "Won: 7; Lost: 4.5", ["Won", "Lost"], "Won: 4.5",
                  "Won: 4.5; Lost: 7; Open: 2", "Won: $4.5; Lost: $7", "Won: 4.5; Lost: -7"],
    }),
    "two numbers": ("one row of least and most", [[3, 5]], {"right": ["3, 5"], "wrong": ["5, 3"]}),
    "two names": ("a list of full names", [["Mary", "Smith"], ["Jo", "Li"]], {
        "right": [["Mary Smith", "Jo Li"], "Jo Li and Mary Smith"],
        "wrong": [["Mary Li", "Jo Smith"], "Mary and Jo"],
    }),
}  # fmt: skip


@pytest.mark.parametrize("name", CASES)
def test_each_reply_has_its_outcome(name):
    answer_format, rows, replies = CASES[name]
    found = [
        (reply, expected, outcome(reply, answer_format, rows))
        for expected, alike in replies.items()
        for reply in alike
    ]
    assert [case for case in found if case[1] != case[2]] == []


def test_the_examples_in_the_docs_have_their_outcomes():
    gold = [[[391]], [[12]], [["2021-03-04"]], [["São Paulo"]], [["Ada"], ["Bo"], ["Cy"]]]
    gold += [[["Won", 4], ["Lost", 7]]]
    page = (ROOT / "docs/answers.md").read_text("utf-8")
    examples = re.findall(r"^\| `(.+)` \| `(.+)` \| `(.+)` \| `(.+)` \|$", page, re.MULTILINE)
    for rows, (wanted, *replies) in zip(gold, examples, strict=True):
        found = [outcome(reply, wanted, rows) for reply in replies]
        assert found == ["right", "wrong", "unreadable"], wanted


def test_a_long_list_with_many_nulls_and_dashes_matches_itself():
    rows = [[[None, "-", f"Hero {n}"][n % 3]] for n in range(300)]
    reply = "Answer: " + ", ".join(str(name) for (name,) in rows)
    assert outcome(reply, "a list of names", [*rows, [""]]) == "right"


def test_the_served_question_is_no_answer_and_can_be_searched_with():
    served = with_request(QUESTION, "the name", may_decline=True)
    assert served.startswith(QUESTION)
    assert without_request(served) == QUESTION
    assert outcome(served, "the name", [["Porto"]]) == "wrong"
    assert outcome(f"{served}\nAnswer: Porto", "the name", [["Porto"]]) == "right"


@given(st.floats(10, 1e9), st.integers(0, 4), st.booleans())
def test_a_number_matches_its_rounding_and_not_the_next_one(number, decimals, with_commas):
    unit = Decimal(1).scaleb(-decimals)
    rounded = Decimal(repr(number)).quantize(unit, ROUND_HALF_UP)
    form = "Answer: {:,f}" if with_commas else "Answer: {:f}"
    assert outcome(form.format(rounded), "a number", [[number]]) == "right"
    far = rounded + max(2 * unit, (rounded / 10**8).quantize(unit))
    assert outcome(form.format(far), "a number", [[number]]) == "wrong"


@given(
    st.dates(date(1000, 1, 1)), st.sampled_from(["%d %B %Y", "%b %d, %Y", "%d.%m.%Y", "%Y/%m/%d"])
)
def test_a_date_matches_only_its_own_day(day, form):
    assert outcome(day.strftime(form), "a date", [[day.isoformat()]]) == "right"
    other = day.replace(day=day.day % 28 + 1)
    assert outcome(other.strftime(form), "a date", [[day.isoformat()]]) == "wrong"


CELLS = st.one_of(
    st.none(),
    st.integers(-(2**63), 2**63),
    st.floats(allow_nan=False, allow_infinity=False),
    st.text(),
)
TABLES = st.integers(1, 3).flatmap(
    lambda width: st.lists(st.lists(CELLS, min_size=width, max_size=width), min_size=1, max_size=4)
)
PIECES = st.sampled_from(
    [
        *"0123456789.,:-+()[]{}*|\"'\n %/$\\٣²\0",
        *("or ", "May ", "Ada", "e9", "Answer:", "<think>", "</answer>", "\\boxed{", " million"),
    ]
)
FORMATS = st.sampled_from(["a number, in GBP", "a date", "the name", "a list of x", "rows of a"])
WORDS = st.text("abcdefgh", min_size=4, max_size=8)


@given(TABLES, st.randoms())
def test_any_rows_match_themselves_in_any_order(rows, draw):
    assert outcome(rows, "rows of things, ordered as asked", rows) == "right"
    assert outcome(json.dumps(draw.sample(rows, len(rows))), "rows of things", rows) == "right"


@given(st.lists(WORDS, min_size=2, max_size=9, unique=True), st.sampled_from([", ", "\n- ", "; "]))
def test_a_list_with_one_value_more_or_less_is_wrong(names, separator):
    rows, reply = [[name] for name in names], "Answer: " + separator.join(names)
    assert outcome(reply, "a list of names", rows) == "right"
    assert outcome(reply, "a list of names", rows[1:]) == "wrong"
    assert outcome(reply, "a list of names", [*rows, ["Zed"]]) == "wrong"


@given(TABLES, FORMATS, st.one_of(st.lists(PIECES, max_size=40).map("".join), st.text(), TABLES))
def test_no_reply_raises_an_error_or_matches_a_value_that_it_lacks(rows, answer_format, reply):
    assert not outcome(reply, answer_format, [*rows, ["Zebulon"]]).startswith("right")
