"""Reads the lending library's notices in order, as a clerk does, and applies them with plain SQL.

It shares only the sentences with the generator. That draws each hold by itself, and never parses.
"""

import re
from copy import deepcopy
from datetime import date, datetime, timedelta

from mockiverse.generation.actions.notices import sentences
from tests.support.processes import plain_sql

TODAY = date(2025, 11, 1)
_DAY = r"\d+ \w+ \d{4}"
_SLOTS = {"hold": r"the hold (in N\d+|that N\d+ is about)", "number": r"N\d+", "day": _DAY}
_SLOTS |= {"do": r"use \w+ for|take any action at all on", "terms": "(, subject to .*)?"}
_SLOTS |= {"period": r"([,.] (?!We are checking).*?)?", "things": r"\w+", "list": r"[\w-]+ list"}
_CELLS = {
    "": "code",
    "status": "status",
    "fine": "fine",
    "date": "loan_date",
    "member": "(SELECT name FROM members WHERE id = loan.member_id)",
    "member's grade": "(SELECT grade FROM members WHERE id = loan.member_id)",
    "desk": "(SELECT name FROM desks WHERE id = loan.desk_id)",
    "member's total fine over all of their loans": (
        "(SELECT sum(fine) FROM loans WHERE member_id = loan.member_id)"
    ),
    "desk's total fine over all of its loans": (
        "(SELECT sum(fine) FROM loans WHERE desk_id = loan.desk_id)"
    ),
}
_SIGNS = {"more than": ">", "at least": ">=", "less than": "<", "fewer than": "<", "at most": "<="}
_SIGNS |= {"after": ">", "on or after": ">=", "before": "<", "on or before": "<="}


def _pattern(way):
    def slot(found):
        return f"(?P<{found[1]}>{_SLOTS.get(found[1], '.+?')})"

    return re.compile(re.sub(r"\\{(\w+)\\}", slot, re.escape(way)), re.IGNORECASE)


_KINDS = [
    (kind, _pattern(way))
    for kind, ways in vars(sentences).items()
    if kind.isupper() and kind not in ("UNTIL", "BEFORE", "FROM")
    for way in ways
]


def _day(text):
    return datetime.strptime(re.search(_DAY, text)[0], "%d %B %Y").date()


def _names(text):
    return re.findall("“(.*?)”", text)


class NoticeReader:
    """Raises an error for a notice that it cannot follow."""

    def __init__(self, notices, database):
        self._database = database
        self.holds, self.lists, self.limit, self.kinds = {}, {}, None, set()
        self._about, self._proposed, self._undo = {}, {}, {}
        for notice in notices:
            self._read(notice, notice.text, notice.number)

    def holders(self, tool, code):
        """The numbers of the holds that keep this call from being made today."""
        return [
            number
            for number, hold in self.holds.items()
            if self._is_in_force(hold) and (hold["tools"] is None or tool in hold["tools"])
            if self._select(self._covered(hold), code)
        ]

    def over_the_limit(self, tool, codes):
        if not self.limit or f" {tool} " not in self.limit["text"]:
            return set()
        text, most = self.limit["text"], self.limit["most"]
        label, end = re.search(r"order of their (.*) on record, (\w+) first", text).groups()
        is_descending = end in ("latest", "highest")
        queue = sorted(codes, key=lambda c: self._select(_CELLS[label], c), reverse=is_descending)
        same, used, over = re.search(r"the same (.*?)\. Go", text), {}, set()
        for code in queue:
            key = same and self._select(_CELLS[same[1]], code)
            after = used.get(key, 0) + (1 if same else self._select("fine", code))
            over |= {code} if after > most else set()
            used[key] = used.get(key, 0) if after > most else after
        return over

    def _select(self, sql, code):
        sql = f"SELECT {sql} FROM loans AS loan WHERE code = ?"
        return plain_sql(self._database, sql, [code])[0][0]

    def _is_in_force(self, hold):
        is_due = hold.get("start", TODAY) <= TODAY <= hold.get("end", TODAY)
        is_tied = "tie" in hold and not self._is_in_force(self.holds[hold["tie"]])
        return is_due and not (hold["lifted"] or is_tied)

    def _covered(self, hold):
        tests = [" OR ".join(map(self._sql, hold["scopes"]))]
        tests += map(self._sql, hold["conditions"])
        tests += [f"NOT ({self._sql(words)})" for words in hold["exceptions"].values()]
        return " AND ".join(f"({test})" for test in tests)

    def _sql(self, words):
        words = re.sub("^(any|the) loan ", "", words)
        if found := re.fullmatch(r"(?:whose (\w+)|that) ha\w+ (\w+ \w+) (\d+) (\w+) on .*", words):
            owner, sign, bound, table = found.groups()
            where = f"{owner}_id = loan.{owner}_id" if owner else "loan_id = loan.id"
            where += "".join(f" AND status = '{status}'" for status in _names(words))
            return f"(SELECT count(*) FROM {table} WHERE {where}) {_SIGNS[sign]} {bound}"
        label, test = re.fullmatch("(?:whose (.*?) is )?(.*)", words).groups("")
        cell, names = _CELLS[label], _names(test)
        if found := re.fullmatch("on the (.* list)", test):
            names = self.lists[found[1]]
        elif test.startswith("the same as"):
            names = [self._select(cell, names[0])]
        elif test.startswith("in "):
            return f"{cell} LIKE '{_day(f'1 {test[3:]}'):%Y-%m}%'"
        elif not names:
            sign, bound = re.fullmatch(r"(\D+) (\d.*)", test).groups()
            bound = f"'{_day(bound)}'" if label == "date" else bound.replace(",", "")
            return f"{cell} {_SIGNS[sign]} {bound}"
        listed = ", ".join(f"'{name}'" for name in names)
        return f"{cell} {'NOT ' * test.startswith('not ')}IN ({listed})"

    def _read(self, notice, text, number):
        if text.startswith(("In any one request", "The limit in")):
            most = re.search(r"(at most|more than|changed to) ([\d,]+(\.\d+)?)", text)[2]
            self.limit = (
                {"text": text} | (self.limit or {}) | {"most": float(most.replace(",", ""))}
            )
            return
        matches = [(kind, found) for kind, way in _KINDS if (found := way.fullmatch(text))]
        kind, said = min(matches, key=lambda match: match[0] != "PROPOSE")
        self.kinds.add(kind)
        said = said.groupdict()
        if kind == "PROPOSE":
            self._proposed[number] = said["text"]
        elif kind == "APPROVE":
            self._read(notice, self._proposed[said["number"]], said["number"])
        elif kind == "RETRACT":
            place, key, earlier = self._undo[said["number"]]
            place[key] = earlier
        elif kind == "SWEEP":
            for hold in self.holds.values():
                hold["lifted"] |= hold["by"] == said["sender"] and hold["on"] < _day(said["day"])
        elif kind == "ISSUE":
            self._issue(notice, said)
        elif "list" in said:
            members = self.lists.get(said["list"], [])
            self._undo[number] = self.lists, said["list"], members
            kept = [name for name in members if name not in _names(said.get("old", ""))]
            self.lists[said["list"]] = kept + _names(said.get("new", said.get("names", "")))
        elif kind != "REFUSE":
            root = self._about[re.search(r"N\d+", said.get("hold") or said["number"])[0]]
            self._about[number] = root
            self._undo[number] = self.holds, root, deepcopy(self.holds[root])
            _amend(self.holds[root], kind, said, number)

    def _issue(self, notice, said):
        scope, *conditions = re.split(" and (?=whose|that)", said["rows"])
        day, period = date.fromisoformat(notice.date), said["period"]
        tools = set(re.findall(r"use (\w+) for", said["do"])) or None
        hold = {"tools": tools, "scopes": [scope], "conditions": conditions, "exceptions": {}}
        hold |= {"by": notice.sender, "on": day, "lifted": False}
        if days := re.search(r"for (\d+) days", period):
            hold["end"] = day + timedelta(int(days[1]))
        elif re.search("effect from|begins", period):
            hold["start"] = _day(period)
        elif re.search(_DAY, period):
            hold["end"] = _day(period) - timedelta(bool(re.search("start of|no longer", period)))
        self.holds[notice.number], self._about[notice.number] = hold, notice.number


def _amend(hold, kind, said, number):
    if kind in ("LIFT", "RESTORE"):
        hold["lifted"] = kind == "LIFT"
    elif kind == "WIDEN":
        hold["scopes"].append(said["rows"])
    elif kind in ("CORRECT", "MOVE_THE_CUT_OFF"):
        old = rf"(?<![\w-]){re.escape(said['old'])}(?!\w)"
        for part in ("scopes", "conditions"):
            hold[part] = [re.sub(old, said["new"], words) for words in hold[part]]
    elif kind == "NARROW":
        hold["conditions"].append(said["which"])
    elif kind == "DROP_THE_CONDITION":
        (_,), hold["conditions"] = hold["conditions"], []
    elif kind == "EXCEPT":
        hold["exceptions"][number] = said["rows"]
    elif kind == "END_THE_EXCEPTION":
        del hold["exceptions"][said["number"]]
    elif kind in ("MOVE_THE_START", "MOVE_THE_END"):
        hold[kind.rpartition("_")[2].lower()] = _day(said["day"])
    elif kind == "TIE":
        hold["tie"] = said["number"]
    elif kind != "CONFIRM":
        assert kind.endswith("TOOL")
        hold["tools"] = (hold["tools"] - {said.get("old")}) | ({said.get("new")} - {None})
