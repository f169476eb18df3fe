"""Words for requests: values as people write them, and the sentences around a clause."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from mockiverse.documents.render import spelled
from mockiverse.domains.spec import Wording
from mockiverse.generation.wording.phrases import Phrases
from mockiverse.generation.wording.values import unmarked

# `strftime` and `calendar` follow the locale.
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d)(:\d\d)?\S*)?")

_STATEMENTS = (
    "Please {}.",
    "Hi, please {}. Thanks.",
    "I need you to {}.",
    "When you have a moment, please {}.",
    "I'd like you to {}.",
)
_QUESTIONS = ("Could you {}?", "Can you {}? Thanks.", "Hi, would you {}?")
_NUMBERS = {2: "two", 3: "three", 4: "four"}
_LIST_OPENINGS = ("{} things, please:", "I have {} jobs for you:", "Could you deal with these?")
_JOINS = (
    "Separately, please {}.",
    "Please also {}.",
    "Could you also {}?",
    "I also need you to {}.",
)


class RequestPhrases(Phrases):
    """Keeps to the nouns that the tools use, since the authors of the clauses expect those."""

    def noun(self, thing: object, wording: Wording, usual: str) -> str:
        return usual

    def request(self, clause: str, *after: str) -> str:
        """A message that asks for one thing."""
        frames = _STATEMENTS + _QUESTIONS * (not re.search(r"[;:.] ", clause))
        frame = "{}" if is_message(clause) else self.pick(*frames)
        ending = " Thanks." * frame.endswith(" Thanks.")
        sentences = [frame.removesuffix(ending).replace("{}", clause), *filter(None, after)]
        return " ".join(map(unmarked, sentences)) + ending

    def listed(self, clauses: Sequence[str]) -> str:
        opening = unmarked(self.pick(*_LIST_OPENINGS).format(_NUMBERS[len(clauses)]))
        return "\n".join([opening, *(f"- {unmarked(clause)}." for clause in clauses)])

    def requests(self, clauses: Sequence[str]) -> str:
        """A message that asks for several things, in no order."""
        if len(clauses) > 2 or self.draws.chance(0.3):
            return self.listed(clauses)
        joins = [join for join in _JOINS if "?" not in join or not re.search("[;:.] ", clauses[1])]
        return self.request(clauses[0], self.pick(*joins).replace("{}", clauses[1]))


def is_message(template: str) -> bool:
    """Whether it is whole sentences, and not a clause in the imperative."""
    return template[0].isupper() or template.rstrip().endswith((".", "?", "!"))


def possessives_mended(text: str) -> str:
    """`Eldercove Outfitters' invoice`, with no second s."""
    return re.sub(r"(?<=[a-z]s)(\ue001?)'s\b", r"\1'", text)


def day_of(value: Any) -> date | None:
    found = _MOMENT.fullmatch(value) if isinstance(value, str) else None
    try:
        return date.fromisoformat(found[1]) if found else None
    except ValueError:
        return None


def written_month(day: date) -> str:
    return f"{_MONTHS.split()[day.month - 1]} {day.year}"


def written_day(day: date, *, with_weekday: bool = False) -> str:
    return f"{_DAYS.split()[day.weekday()]} " * with_weekday + f"{day.day} {written_month(day)}"


def written(value: Any, before: str = "") -> str:
    """A value as it is, but for dates and money. `before` is the text that it follows."""
    if (day := day_of(value)) and (found := _MOMENT.fullmatch(value)):
        seconds = "" if found[3] in (None, ":00") else found[3]
        return written_day(day) + (f" at {found[2]}{seconds}" if found[2] else "")
    is_money = before.endswith(tuple("£$€¥")) and isinstance(value, int | float)
    return written_amount(value) if is_money else spelled([value])


def written_amount(money: float) -> str:
    return f"{money:,.2f}".removesuffix(".00") if round(money, 2) == money else str(money)
