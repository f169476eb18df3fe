"""Who issues a task's notices, on which days, and under which numbers."""

from datetime import date, timedelta
from typing import NamedTuple

from mockiverse.domains.recipe.functions import Draws
from mockiverse.generation.actions.notices.sentences import SWEEP
from mockiverse.generation.actions.phrasing import written_day
from mockiverse.tasks.records import Notice

_SENDERS = ("Compliance", "Finance", "Legal", "Operations", "Internal Audit")
_SWEEPS = 2
_LISTS = ("audit", "watch", "review", "dispute", "sample", "query", "referral", "follow-up")
_OLDEST, _NEWEST = 70, 5
"""In days. A hold begins or ends nearer to today, so none is amended after it has run out."""


class Sweep(NamedTuple):
    """A notice that lifts all of one sender's older holds, and gives none of their numbers."""

    notice: Notice
    cutoff: date


class Office:
    """For one task."""

    def __init__(self, draws: Draws, today: date) -> None:
        self.draws, self.today = draws, today
        self.last_day = today - timedelta(_NEWEST)
        self.list_names = [f"{name} list" for name in _LISTS]
        """Those that are not in use yet."""
        self._numbers: set[int] = set()
        self.sweeps: dict[str, Sweep] = {}
        while len(self.sweeps) < _SWEEPS:
            sender, day = self.sender(), today - timedelta(draws.integer(12, 30))
            cutoff = day - timedelta(draws.integer(8, 25))
            text = draws.pick(SWEEP).format(sender=sender, day=written_day(cutoff))
            self.sweeps[sender] = Sweep(self.notice(day, sender, text), cutoff)

    def sender(self, *but: str) -> str:
        sender: str = self.draws.pick([name for name in _SENDERS if name not in but])
        return sender

    def first_day(self) -> date:
        return self.today - timedelta(self.draws.integer(_NEWEST + 12, _OLDEST))

    def day_after(self, day: date) -> date | None:
        left = (self.last_day - day).days
        return day + timedelta(self.draws.integer(1, min(left, 10))) if left > 0 else None

    def near_today(self) -> date:
        return self.today + timedelta(self.draws.integer(1 - _NEWEST, 6))

    def notice(self, day: date, sender: str, text: str) -> Notice:
        while (number := self.draws.integer(10_000, 99_999)) in self._numbers:
            pass
        self._numbers.add(number)
        return Notice(number=f"N{number}", date=str(day), sender=sender, text=text)


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
