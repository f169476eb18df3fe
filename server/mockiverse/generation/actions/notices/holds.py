"""A hold on an action for some rows, and the notices that issue it and then amend it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from mockiverse.core.names import listing
from mockiverse.generation.actions.notices import sentences
from mockiverse.generation.actions.notices.attributes import Attribute
from mockiverse.generation.actions.notices.criteria import (
    Criteria,
    Criterion,
    about,
    places_of,
)
from mockiverse.generation.actions.notices.office import Office, capitalised
from mockiverse.generation.actions.phrasing import written_day
from mockiverse.generation.context import require, retrying
from mockiverse.tasks.records import Notice

_AMENDMENTS = {0: 0.5, 1: 1.5, 2: 3, 3: 4, 4: 3, 5: 2}


@dataclass(frozen=True)
class Hold:
    """The terms of a hold at one time."""

    tools: tuple[str, ...]
    """With none, it is on every action."""
    scopes: tuple[Criterion, ...]
    condition: Criterion | None = None
    exceptions: tuple[tuple[Criterion, str], ...] = ()
    """Each with the number of the notice that made it, once that is known."""
    start: date | None = None
    end: date | None = None
    is_lifted: bool = False
    tied_to: "Hold | None" = None
    """It applies only on days when that one is in force."""

    @property
    def places(self) -> frozenset[int]:
        """The rows that it is about, whether or not it is in force."""
        found = places_of(self.scopes) - places_of([one for one, _ in self.exceptions])
        return found & self.condition.places if self.condition else found

    @property
    def criteria(self) -> list[Criterion]:
        return list(filter(None, [*self.scopes, self.condition, *dict(self.exceptions)]))

    @property
    def attributes(self) -> list[Attribute]:
        return [criterion.attribute for criterion in self.criteria]

    def is_on(self, tool: str) -> bool:
        return not self.tools or tool in self.tools

    def is_in_force(self, day: date) -> bool:
        is_free = self.tied_to is None or self.tied_to.is_in_force(day)
        return is_free and not self.is_lifted and (self.start or day) <= day <= (self.end or day)


_Amendment = tuple[str, Hold]
"""A notice's text, and the terms that follow from it."""


class HoldHistory:
    """Draws one hold. `hold` has its terms today, and `notices` are how a reader comes to them."""

    def __init__(
        self,
        office: Office,
        criteria: Criteria,
        places: Sequence[int],
        tools: Sequence[str],
        others: Sequence["HoldHistory"],
    ) -> None:
        """It is about rows at these `places`. `tools` begins with the first that it is on, which
        is empty for every action. It may refer to the `others`."""
        self._office, self._draws, self.criteria = office, office.draws, criteria
        self._places, self._tools, self._others = places, tools, others
        self._sender, self._day = office.sender(), office.first_day()
        self.notices: list[Notice] = []
        self.list_name = self.number = self._amended_by = ""
        self.hold = self._issue()
        self.versions = [self.hold]
        """All the terms that it has had, or that were proposed."""
        sweep = office.sweeps.get(self._sender)
        self._sweep_day = None
        if sweep and self._day < sweep.cutoff:
            self._sweep_day = date.fromisoformat(sweep.notice.date)
        self.number, self.issued = self.notices[-1].number, self._day
        self._before_last: Hold | None = None
        for _ in range(self._draws.pick(_AMENDMENTS)):
            if self._next_day():
                self._follow_up()
        self._sweep(office.today)

    def _post(self, text: str, sender: str | None = None) -> str:
        self.notices.append(self._office.notice(self._day, sender or self._sender, text))
        return self.notices[-1].number

    def _next_day(self) -> bool:
        if not (day := self._office.day_after(self._day)) or day == self._sweep_day:
            return False
        self._day = day
        self._sweep(day)
        return True

    def _sweep(self, day: date) -> None:
        if self._sweep_day and self._sweep_day < day:
            self.hold = replace(self.hold, is_lifted=True)
            self._sweep_day = self._before_last = None

    def _issue(self) -> Hold:
        draws, criteria = self._draws, self.criteria
        place, attribute = draws.pick(self._places), criteria.attribute(lambda _: True)
        hold = Hold(tuple(filter(None, self._tools[:1])), (criteria.covering(place, attribute),))
        has_condition = bool(attribute.label or attribute.reads) and draws.chance(0.45)
        rows = criteria.phrase(hold.scopes[0], is_formal=has_condition)
        if attribute.sort == "name" and self._office.list_names and draws.chance(0.3):
            hold, rows = self._start_list(hold, attribute, place)
        if has_condition:
            condition = self._criterion(hold, place, is_condition=True)
            hold, rows = replace(hold, condition=condition), f"{rows} and {condition.words}"
        hold, period = self._period(hold)
        do = f"use {hold.tools[0]} for" if hold.tools else "take any action at all on"
        self._post(self._say(sentences.ISSUE, do=do, rows=rows, period=period))
        return hold

    def _start_list(self, hold: Hold, attribute: Attribute, place: int) -> tuple[Hold, str]:
        self.list_name = self._draws.pick(self._office.list_names)
        places = [place, *(self._draws.pick(self._places) for _ in range(2))]
        members = [self.criteria.equal(attribute, attribute.values[n]) for n in places]
        members = list(dict.fromkeys(members))
        names, name = listing([member.stated for member in members]), self.list_name
        self._post(self._say(sentences.OPEN_A_LIST, things=attribute.unit, list=name, names=names))
        self._day += timedelta(self._draws.integer(1, 6))
        rows = about(attribute, f"on the {self.list_name}")
        return replace(hold, scopes=tuple(members)), f"any {self.criteria.table.noun.text} {rows}"

    def _period(self, hold: Hold) -> tuple[Hold, str]:
        day = self._office.near_today()
        match self._draws.pick({"open": 6, "until": 1.5, "before": 0.7, "for": 1, "from": 1}):
            case "until":
                return replace(hold, end=day), self._say(sentences.UNTIL, day=written_day(day))
            case "before":
                words = self._say(sentences.BEFORE, day=written_day(day + timedelta(1)))
                return replace(hold, end=day), words
            case "from":
                return replace(hold, start=day), self._say(sentences.FROM, day=written_day(day))
            # It must not matter whether a reader counts the first day.
            case "for" if abs((day - self._office.today).days) > 1:
                days = (day - self._day).days
                return replace(hold, end=day), f", for {days} days from the date of this notice"
        return hold, self._draws.pick(["", ", until further notice"])

    def _criterion(self, hold: Hold, place: int, *, is_condition: bool = False) -> Criterion:
        """By an attribute that the hold does not use yet, so that a later notice can cite that."""
        lists = [
            Criterion(
                other.hold.scopes[0].attribute,
                f"on the {other.list_name}",
                places_of(other.hold.scopes),
            )
            for other in self._others
            if other.list_name and other.criteria is self.criteria and other.issued < self._day
        ]
        lists = [one for one in lists if one.attribute not in hold.attributes]
        if lists and self._draws.chance(0.3):
            criterion: Criterion = self._draws.pick(lists)
            if criterion.attribute.label or not is_condition:
                return criterion
        attribute = self.criteria.attribute(
            lambda a: a not in hold.attributes and (not is_condition or a.label or a.reads)
        )
        return self.criteria.covering(place, attribute, may_be_wide=is_condition)

    def _covered_place(self) -> int:
        covered = sorted(self.hold.places.intersection(self._places))
        require(len(covered) > 1, "the hold covers too few rows")
        place: int = self._draws.pick(covered)
        return place

    def _follow_up(self) -> None:
        draws = self._draws
        if self._before_last and draws.chance(0.2):
            self._post(self._say(sentences.RETRACT, number=self.notices[-1].number))
            self.hold, self._before_last, self._amended_by = self._before_last, None, ""
        elif not self.hold.is_lifted and draws.chance(0.06):
            self._post(self._say(sentences.CONFIRM))
            self._before_last = None
        else:
            sentence, amended = retrying(8, lambda: draws.pick(self._amendments())())
            self.versions.append(amended)
            # A later notice can cite the hold by way of this one only if this is about no other.
            cites_hold = sentence.lower().count("the hold") == 1
            if draws.chance(0.25):
                self._propose(sentence, amended)
            else:
                self._before_last = self.hold
                self._adopt(amended, self._post(sentence))
            self._amended_by = self._amended_by if cites_hold else ""

    def _say(self, ways: Sequence[str], **values: object) -> str:
        hold = f"the hold in {self.number}"
        if self._amended_by and self._draws.chance(0.4):
            hold = f"the hold that {self._amended_by} is about"
        way: str = self._draws.pick(ways)
        things = self.criteria.table.plural.text
        return capitalised(way.format_map({"hold": hold, "things": things} | values))

    def _adopt(self, amended: Hold, number: str) -> None:
        exceptions = tuple((one, made_by or number) for one, made_by in amended.exceptions)
        self.hold, self._amended_by = replace(amended, exceptions=exceptions), number

    def _propose(self, sentence: str, amended: Hold) -> None:
        self._before_last, sweep_day = None, self._sweep_day
        text = self._say(sentences.PROPOSE, sender=self._sender, text=sentence)
        number = self._post(text, self._office.sender(self._sender))
        if self._draws.chance(0.15) or not self._next_day() or sweep_day != self._sweep_day:
            return
        is_approved = self._draws.chance(0.55)
        self._post(self._say(sentences.APPROVE if is_approved else sentences.REFUSE, number=number))
        if is_approved:
            self._adopt(amended, number)

    def _amendments(self) -> dict[Callable[[], _Amendment], float]:
        hold = self.hold
        if hold.is_lifted:
            return {self._restore: 1}
        return {
            self._lift: 1.5,
            self._change_list: 10 * bool(self.list_name),
            self._widen: 2.5 * (not self.list_name),
            self._correct: 2 * (not self.list_name and len(hold.scopes) == 1),
            self._change_condition: 3,
            self._move_bound: 4 * any(c and c.comparison for c in (hold.condition, *hold.scopes)),
            self._make_exception: 2.5,
            self._end_exception: 2.5 * bool(hold.exceptions),
            self._move_period: 4 * bool(hold.start or hold.end),
            self._tie: 1.5 * (hold.tied_to is None),
            self._change_tools: 2.5 * bool(hold.tools and self._tools[1:]),
        }

    def _lift(self) -> _Amendment:
        return self._say(sentences.LIFT), replace(self.hold, is_lifted=True)

    def _restore(self) -> _Amendment:
        hold = self.hold
        require(not (hold.start or hold.end or hold.tied_to), "it would leave the period in doubt")
        return self._say(sentences.RESTORE), replace(self.hold, is_lifted=False)

    def _another(self, attribute: Attribute) -> Criterion:
        return self.criteria.equal(attribute, attribute.values[self._draws.pick(self._places)])

    def _change_list(self) -> _Amendment:
        members, attribute = self.hold.scopes, self.hold.scopes[0].attribute
        old, new = self._draws.pick(members), self._another(attribute)
        rest = tuple(member for member in members if member != old)
        ways: Sequence[str]
        if new in members:
            require(rest, "the list would be empty")
            ways, members = sentences.OFF_THE_LIST, rest
        elif self._draws.chance(0.5):
            ways, members = sentences.ON_THE_LIST, (*members, new)
        else:
            ways, members = sentences.SWAP_ON_THE_LIST, (*rest, new)
        text = self._say(ways, old=old.stated, new=new.stated, list=self.list_name)
        return text, replace(self.hold, scopes=members)

    def _widen(self) -> _Amendment:
        hold = self.hold
        require(not hold.condition, "a reader could not tell which of two clauses carries over")
        scope = self._criterion(hold, self._draws.pick(self._places))
        terms = ", subject to the same exceptions" * bool(hold.exceptions)
        text = self._say(sentences.WIDEN, rows=self.criteria.phrase(scope), terms=terms)
        return text, replace(hold, scopes=(*hold.scopes, scope))

    def _correct(self) -> _Amendment:
        (old,) = self.hold.scopes
        require(isinstance(old.value, str), "the hold names no one value")
        new = self._another(old.attribute)
        require(new != old, "nothing would change")
        self._require_stated_once(old)
        text = self._say(sentences.CORRECT, old=old.stated, new=new.stated)
        return text, replace(self.hold, scopes=(new,))

    def _require_stated_once(self, old: Criterion) -> None:
        others = (one for one in self.hold.criteria if one != old)
        require(not any(old.stated in one.words for one in others), "two of its values are alike")

    def _change_condition(self) -> _Amendment:
        hold = self.hold
        if hold.condition:
            text = self._say(sentences.DROP_THE_CONDITION, which=hold.condition.words)
            return text, replace(hold, condition=None)
        condition = self._criterion(hold, self._covered_place(), is_condition=True)
        text = self._say(
            sentences.NARROW, which=condition.words.replace("that has", "that have", 1)
        )
        return text, replace(hold, condition=condition)

    def _move_bound(self) -> _Amendment:
        hold = self.hold
        old: Criterion = self._draws.pick(
            [one for one in (hold.condition, *hold.scopes) if one and one.comparison]
        )
        bound = self.criteria.bound(old.attribute, self._draws.pick(self._places))
        new = self.criteria.compared(old.attribute, old.comparison, bound)
        require(new.places != old.places, "nothing would change")
        self._require_stated_once(old)
        scopes = tuple(new if scope == old else scope for scope in hold.scopes)
        condition = new if hold.condition == old else hold.condition
        text = self._say(sentences.MOVE_THE_CUT_OFF, old=old.stated, new=new.stated)
        return text, replace(hold, scopes=scopes, condition=condition)

    def _make_exception(self) -> _Amendment:
        exception = self._criterion(self.hold, self._covered_place())
        text = self._say(sentences.EXCEPT, rows=self.criteria.phrase(exception))
        return text, replace(self.hold, exceptions=(*self.hold.exceptions, (exception, "")))

    def _end_exception(self) -> _Amendment:
        *rest, (_, number) = self.hold.exceptions
        text = self._say(sentences.END_THE_EXCEPTION, number=number)
        return text, replace(self.hold, exceptions=tuple(rest))

    def _move_period(self) -> _Amendment:
        hold, day = self.hold, self._office.near_today()
        require(day not in (hold.start, hold.end), "nothing would change")
        if hold.start:
            return self._say(sentences.MOVE_THE_START, day=written_day(day)), replace(
                hold, start=day
            )
        return self._say(sentences.MOVE_THE_END, day=written_day(day)), replace(hold, end=day)

    def _tie(self) -> _Amendment:
        older = [one for one in self._others if one.issued < self._day and not one.hold.tied_to]
        require(older, "there is no other hold yet")
        other: HoldHistory = self._draws.pick(older)
        text = self._say(sentences.TIE, number=other.number)
        return text, replace(self.hold, tied_to=other.hold)

    def _change_tools(self) -> _Amendment:
        hold, tools = self.hold, self.hold.tools
        if len(tools) > 1:
            old = self._draws.pick(tools)
            rest = tuple(tool for tool in tools if tool != old)
            return self._say(sentences.DROP_A_TOOL, old=old), replace(hold, tools=rest)
        new = self._draws.pick([tool for tool in self._tools if tool not in tools])
        if self._draws.chance(0.5):
            return self._say(sentences.ADD_A_TOOL, new=new), replace(hold, tools=(*tools, new))
        text = self._say(sentences.SWAP_THE_TOOL, old=tools[0], new=new)
        return text, replace(hold, tools=(new,))
