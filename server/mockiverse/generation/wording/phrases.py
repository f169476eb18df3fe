"""Noun phrases for a question, drawn from the domain's own wording where it has any.

Whatever follows a noun here reads the same after one row or several.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, TypeVar

from mockiverse.core.english import plural, with_article
from mockiverse.core.names import listing
from mockiverse.domains.recipe.functions import Draws
from mockiverse.domains.schema import Hop, Table, Term
from mockiverse.domains.spec import Wording
from mockiverse.generation.wording.values import filled, marked, mentions, with_noun, without_noun
from mockiverse.queries.labels import own_label
from mockiverse.queries.model import Field
from mockiverse.queries.prose import spelled_out

T = TypeVar("T")

_OWN_NOUNS = 0.85
_TAKES_EITHER = re.compile(r"\b(as|at|by|for|from|in|of|on|to|under|with|\w+ed) \{\}$")
_PARTICIPLE = re.compile(
    r"(first |last )?(\w+ed|begun|born|bought|brought|built|done|drawn|driven|held|made|paid|put"
    r"|run|sent|set|shown|sold|sworn|taken|written)\b"
)
_RELATIONS = {
    "above": ["over {}", "more than {}"],
    "below": ["under {}", "less than {}"],
    "at_least": ["at least {}", "{} or more"],
    "at_most": ["at most {}", "no more than {}"],
    "not_equal": ["not {}", "anything but {}"],
}
_TEXT_TESTS = {
    "contains": ["contains {} (in any letter case)", "includes the text {} (ignoring case)"],
    "starts": ["begins with exactly {}"],
    "ends": ["ends in {} (in any letter case)"],
}


class _PastEvent(str):
    """`hired in 2015`, but neither `due in 2026` nor `based in Spain`."""


class Phrases:
    """Chooses the words for one task, and remembers them so that they stay consistent."""

    def __init__(self, draws: Draws) -> None:
        self.draws = draws
        self._nouns: dict[object, str] = {}

    def pick(self, *options: T) -> T:
        picked: T = self.draws.pick(options)
        return picked

    def prefer(self, own: Sequence[str], otherwise: str) -> str:
        """Words that were written for this use read better than any that are put together."""
        return self.pick(*own) if own else otherwise

    def one(self, table: Table) -> str:
        return self.noun(table, table.wording, table.noun.text)

    def noun(self, thing: object, wording: Wording, usual: str) -> str:
        """A thing keeps one noun throughout a task, or the reader would look for two things."""
        if thing not in self._nouns:
            own = wording.called if self.draws.chance(_OWN_NOUNS) else ()
            self._nouns[thing] = self.prefer(own, usual)
        return self._nouns[thing]

    def as_in(self, table: Table, phrase: str) -> str:
        """The noun to refer back to a row by: the one that its phrase has just used, if any."""
        nouns = sorted([table.noun.text, *table.wording.called], key=len, reverse=True)
        # Up to where the phrase starts to describe another row.
        head = re.split(r" (?:that|who|whom|whose|which|where|of|with|among|for|by) ", phrase)[0]
        used = (noun for noun in nouns if re.search(rf"\b{re.escape(noun)}\b", head))
        return next(used, None) or self.one(table)

    def many(self, table: Table) -> str:
        noun = self.one(table)
        return table.plural.text if noun == table.noun.text else plural(noun)

    def relation(self, hop: Hop) -> str:
        usual = self.one(hop.target) if hop.term == hop.target.noun else hop.term.text
        return self.noun(hop, hop.wording, usual)

    def column(self, field: Field) -> str:
        """What a field is called within its own table."""
        usual = spelled_out(own_label(field).text)
        if field.part or len(field.columns) > 1:
            return usual
        called = field.column.wording.called
        # "The largest number of goals", and never "the largest goals".
        usual = called[0] if called and plural(usual) == usual else usual
        return self.noun(field.column, field.column.wording, usual)

    def steps(self, field: Field) -> list[tuple[str, Wording]]:
        """The nouns on the way to a field: the album, then its artist."""
        steps = [(self.relation(hop), hop.wording) for hop in field.path if not hop.to_many]
        if not (field.path and field.names_row):
            steps.append((self.column(field), Wording() if field.part else field.column.wording))
        return steps

    def called(self, field: Field) -> str:
        """A field as one compound noun: `client country`."""
        nouns = [noun for noun, _ in self.steps(field)]
        if field.path and field.names_row and all(h.term == h.target.noun for h in field.path):
            return nouns[-1]  # a track has one artist, and nobody says its "album artist"
        terms = [hop.term for hop in field.path] + ([] if field.names_row else [own_label(field)])
        return nouns[0] if len(nouns) == 1 else spelled_out(reduce(Term.then, terms).text)

    def route(self, field: Field, possessive: str) -> str:
        """` (through its albums)`, where `called` does not say how a field is reached."""
        passed = [hop.target for hop in field.path[:-1] if not hop.target.is_link]
        if not passed or self.called(field) != self.steps(field)[-1][0]:
            return ""
        return f" (through {possessive} {listing([self.many(table) for table in passed[::-1]])})"

    def of(self, field: Field, row: str) -> str:
        """`the artist of the album of` a row."""
        for noun, wording in self.steps(field):
            row = self.about(wording, noun, row)
        return row

    def about(self, wording: Wording, noun: str, row: str) -> str:
        """A row that takes a clause to describe goes last, and not in the middle of another."""
        is_simple = not re.search(r" (that|who|whom|whose|which|where|when|of|with|by|among) ", row)
        templates = [text for text in wording.asked if is_simple or text.endswith("{}")]
        usual = f"the {noun} of {{}}"
        # Followed twice, a relation is worded the same way, or the hops would be hard to count.
        if self._nouns.get(usual) not in (usual, *templates):
            self._nouns[usual] = self.prefer(templates, usual)
        text = self._nouns[usual].replace("{}", row)
        return text.replace(" that that ", " that this ")

    def same(self, field: Field) -> str:
        """Picks rows by a value that an earlier sentence has found."""
        if field.to_many:
            within = self.same(replace(field, path=field.path[1:]))
            return f"with at least one {self.one(field.path[0].target)} {within}"
        if field.path:
            return f"whose {self._possessed(field)} is that same one"
        return f"with that same {self.column(field)}"

    def row(self, field: Field, values: Sequence[Any], *, bare: bool = False) -> str:
        """A row, by its name or code. A `bare` name goes without its noun."""
        noun, value = self.one(field.table), marked(*values)
        if field.columns == field.table.named_by:
            # Nobody says "the ward Dunnock Ward".
            says_so = mentions(value, [field.table.noun.text])
            return value if bare or says_so or is_person(field.table) else with_noun(noun, value)
        if field.columns == field.table.identity and field.column.role == "code":
            return f"{noun} {value}"
        parts = [f"{c.term.text} {marked(v)}" for c, v in zip(field.columns, values, strict=True)]
        return f"the {noun} with {listing(parts)}"

    def equal(self, field: Field, value: str) -> str:
        """`based in Spain`, `whose album's artist is AC/DC`."""
        text, table = self._equal(field, value), field.path[0].source if field.path else None
        is_event = table and table.with_role("date") and not (table.named_by or is_person(table))
        return _PastEvent(text) if is_event and _PARTICIPLE.match(text) else text

    def _equal(self, field: Field, value: str) -> str:
        if field.to_many:
            return self._through_child(field, value)
        if nested := self._nested(field):
            return nested[0].replace("{}", self.equal(nested[1], value))
        if field.part == "year" or field.column.role == "year":
            return self.when(field, f"in {value}")
        wording = field.path[0].wording if field.path else field.column.wording
        is_direct = len(field.path) == field.names_row
        usual = f"whose {self._possessed(field)} is {{}}"
        if is_direct and field.path and field.path[0].term == field.table.noun:
            # A payment for Ann could be hers, or one that she took.
            is_clear = not (field.table.is_lookup or is_person(field.table) or wording.having)
            usual = self.pick(usual, "for {}") if is_clear else usual
        own = wording.having if is_direct else []
        # "In the either Retail or Energy sector" is not English.
        own = [t for t in own if not value.startswith("either ") or _TAKES_EITHER.search(t)]
        if own and value.startswith(("that ", "this ")):
            usual = own[0]  # and not "whose shop is that shop"
        # Two values of one field are worded alike, or they would look like two fields.
        text = self._nouns.get((field, *own)) or self.prefer(own, usual)
        self._nouns[field, *own] = text
        noun = self.one(field.table)
        return filled(
            text, without_noun(noun, value) if text.endswith(f"{noun} is {{}}") else value
        )

    def when(self, field: Field, period: str) -> str:
        """`opened in 2024`, `whose invoice's date falls between ...`."""
        day = replace(field, part=None)
        if nested := self._nested(day):
            return nested[0].replace("{}", self.when(nested[1], period))
        is_year = field.column.role == "year"
        usual = (
            f"{'is' if is_year else self.pick('is', 'falls')} "
            f"{period.removeprefix('in ' * is_year)}"
        )
        own = [text.replace("{}", period) for text in field.column.wording.having if not field.path]
        own = [text for text in own if not re.search(r"\b(in|on) \1 ", text)]  # "booked in in"
        text = self.prefer(own, f"whose {self._possessed(day)} {usual}")
        return _PastEvent(text) if _PARTICIPLE.match(text) else text

    def compared(self, field: Field, test: str, value: str) -> str:
        if test in _TEXT_TESTS:
            return f"whose {self._possessed(field)} {self.pick(*_TEXT_TESTS[test])}".replace(
                "{}", value
            )
        bound = self.bound(field, test, value)
        if field.path or test == "not_equal":
            return f"whose {self._possessed(field)} is {bound}"
        usual = f"whose {self.column(field)} is {{}}"
        # Templates assume a plural. Avoid "with over 1 suitcases".
        own = [t for t in field.column.wording.having if value != marked(1) or t.endswith("{}")]
        own = [t for t in own if not ("at {}" in t and bound.startswith("at "))]
        text = self.prefer(own, usual)
        is_count = field.column.type == "integer" and re.search(r"\{\} \w+s\b", text)
        return text.replace("{}", bound.replace("less than", "fewer than") if is_count else bound)

    def bound(self, field: Field, test: str, value: str) -> str:
        """`over 80 kg`."""
        unit = f" {field.column.unit}" if field.column.unit else ""
        unit = re.sub(r"^( [a-z]{3,})s\b", r"\1", unit) if value == marked(1) else unit
        return self.pick(*_RELATIONS.get(test, ["{}"])).replace("{}", value + unit)

    def flagged(self, field: Field, value: bool) -> str:
        state = own_label(field).text.removesuffix(" flag")
        owner = "'s ".join(noun for noun, _ in self.steps(field)[:-1])
        flag = f'{"" if value else "not "}flagged as "{state}"'
        return f"whose {owner} is {flag}" if owner else flag

    def rows(self, table: Table, qualifiers: Sequence[str]) -> str:
        return f"{self.many(table)} {joined(qualifiers)}".rstrip()

    def _possessed(self, field: Field) -> str:
        return "'s ".join(noun for noun, _ in self.steps(field))

    def _nested(self, field: Field) -> tuple[str, Field] | None:
        """`raised by any client {}`, and the rest of the field, where the first hop has wording."""
        if not field.path or (len(field.path) == 1 and field.names_row):
            return None
        hop = field.path[0]
        if (hop, "nested") not in self._nouns:
            self._nouns[hop, "nested"] = self.prefer(hop.wording.having, "")
        template = self._nouns[hop, "nested"]
        if not template.endswith("{}"):
            return None
        return template.replace("{}", f"any {self.one(hop.target)} {{}}"), replace(
            field, path=field.path[1:]
        )

    def _through_child(self, field: Field, value: str) -> str:
        child, within = field.path[0].target, replace(field, path=field.path[1:])
        if not child.is_link:
            return f"with at least one {self.one(child)} {self.equal(within, value)}"
        noun = self.one(field.table)
        usual = self.pick(
            f"with {{}} as {with_article(noun)}", f"having {{}} as {with_article(noun)}"
        )
        if child.stays_near or not field.table.is_lookup:
            parts = child.noun.slug.split("_")
            is_evident = any(word in field.table.noun.slug for word in parts)
            if child.stays_near:
                # In a large schema, a forum subscription is one of many ways from user to forum.
                ends = f"{field.path[0].source.noun.slug} {field.table.noun.slug}"
                is_evident &= all(word in ends for word in parts)
            usual = (
                "linked to {}"
                if is_evident
                else f"linked by {with_article(self.one(child))} to {{}}"
            )
        return filled(self.prefer(within.path[0].wording.having, usual), value)


def joined(qualifiers: Sequence[str]) -> str:
    """Several conditions on rows, as clauses that run in parallel.

    One that nests another noun comes last, where no further condition can be taken for that noun's.
    """
    if len(qualifiers) < 2:
        return "".join(qualifiers)
    if predicate := as_predicate(qualifiers):
        return f"that {predicate}"
    clauses = ["".join(_clause(text)) for text in _in_order(qualifiers)]
    # After a comma, a `whose` would be about the row that was named just before it.
    is_unclear = any(clause.startswith("whose ") for clause in clauses[1:-1])
    return " and ".join(clauses) if is_unclear else listing(clauses)


def as_predicate(qualifiers: Sequence[str]) -> str | None:
    """`are based in Spain and have 30 staff`; or None if that is unclear, or needs `whose`."""
    clauses = list(map(_clause, _in_order(qualifiers)))
    verbs = [verb.removeprefix("that ") for verb, _ in clauses]
    if not (verbs and all(verbs)) or (len(verbs) > 2 and sum(map(_nests, qualifiers)) > 1):
        return None
    if len(set(verbs)) == 1:
        return verbs[0] + listing([rest for _, rest in clauses])
    return listing([verb + rest for verb, (_, rest) in zip(verbs, clauses, strict=True)])


def _in_order(qualifiers: Sequence[str]) -> list[str]:
    return sorted(qualifiers, key=lambda text: (_nests(text), not _clause(text)[0]))


def _clause(text: str) -> tuple[str, str]:
    if text.startswith(("whose ", "in which ")):
        return "", text
    has = re.match(r"(with|having) ", text)
    if has:
        return "that have ", text[has.end() :]
    return "that were " if isinstance(text, _PastEvent) else "that are ", text


def _nests(text: str) -> bool:
    return re.search(r" (any|that same|the \w+ (that|who|of|with|whose)) ", text) is not None


def is_person(table: Table) -> bool:
    return table.wording.person or len(table.named_by) > 1


def highest(phrases: Phrases, field: Field, *, top: bool) -> str:
    """`highest price`, `earliest hire date`."""
    if field.column.is_time:
        word = "latest" if top else "earliest"
    elif field.column.role == "amount":
        word = phrases.pick("highest", "largest") if top else phrases.pick("lowest", "smallest")
    else:  # a rating or a rate is never "large"
        word = "highest" if top else "lowest"
    return f"{word} {phrases.column(field)}"
