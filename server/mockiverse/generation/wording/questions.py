"""Makes a question of a noun phrase."""

import re

from mockiverse.core.english import plural
from mockiverse.domains.schema import Table
from mockiverse.generation.wording.phrases import Phrases, as_predicate, is_person, joined
from mockiverse.queries.labels import own_label
from mockiverse.queries.model import Field

_ANY = (
    "Tell me {}.",
    "Can you find {}?",
    "Could you look up {}?",
    "I need {}.",
    "I'm looking for {}.",
    "Please give me {}.",
    "I'd like to know {}.",
    "For a report, I need {}.",
)
_ONE_WHO = re.compile(r"the (?:person|one) who (.+)")


def ask_value(phrases: Phrases, thing: str, *direct: str) -> str:
    """`direct` gives whole questions, which read better than the templates and so are preferred."""
    if direct and phrases.draws.chance(0.55):
        return phrases.pick(*direct)
    what = "Who" if re.match(r"the (\w+ ){1,2}(to |for |by )?whom? ", thing) else "What"
    frames = (f"{what} is {{}}?", f"{what} is {{}}?", f"{what}'s {{}}?", *_ANY)
    return phrases.pick(*frames).replace("{}", thing)


def ask_values(phrases: Phrases, things: str) -> str:
    return phrases.pick("What are {}?", "What are {}?", "Show me {}.", *_ANY).replace("{}", things)


def ask_row(phrases: Phrases, table: Table, row: str, *direct: str) -> str:
    """Asks for the name or code of one row."""
    known_by = _known_by(table)
    if table.named_by and is_person(table) and (found := _ONE_WHO.fullmatch(row)):
        return f"Who {found[1]}?"
    if direct and phrases.draws.chance(0.55):
        return phrases.pick(*direct) + ("" if table.named_by else f" Give its {known_by}.")
    if not table.named_by:
        return ask_value(phrases, f"the {known_by} of {row}")
    if is_person(table):
        return ask_value(phrases, f"the name of {row}", f"Who is {row}?", f"Who's {row}?")
    if table.is_lookup or known_by == table.noun.text:
        return ask_value(phrases, row)
    return ask_value(phrases, f"the {known_by} of {row}", f"Name {row}.")


def ask_higher(phrases: Phrases, table: Table, figure: str) -> str:
    """Asks which of two rows has more. `figure` is as in `the number of calls routed to each`."""
    which = "who" if is_person(table) and table.named_by else "which"
    lead = phrases.pick("Going by", "Looking at")
    ending = "" if table.named_by else f" Give its {_known_by(table)}."
    return f"{lead} {figure}, {which} comes out higher?{ending}"


def ask_rows(phrases: Phrases, table: Table, rows: str, ending: str = "") -> str:
    """Asks for several rows. `rows` has no article."""
    if rows == phrases.many(table):
        return ask_values(phrases, f"the {plural(_known_by(table))} of all the {rows} on record")
    if table.named_by and (phrases.draws.chance(0.5) or _known_by(table) == table.noun.text):
        which = "Who" if is_person(table) else "Which"
        frames = (f"{which} are the {{}}?", "Name the {}.", "Show me the {}.", "Pull up the {}.")
        return phrases.pick(*frames).replace("{}", rows + ending)
    return ask_values(phrases, f"the {plural(_known_by(table))} of the {rows}{ending}")


def ask_which(phrases: Phrases, table: Table, qualifiers: list[str]) -> str:
    """Asks for the rows that meet some conditions."""
    predicate = as_predicate(qualifiers)
    if not predicate or phrases.draws.chance(0.4):
        return ask_rows(phrases, table, phrases.rows(table, qualifiers))
    ending = "" if table.named_by else f" Give their {plural(_known_by(table))}."
    return f"Which {phrases.many(table)} {predicate}?{ending}"


def ask_count(phrases: Phrases, table: Table, qualifiers: list[str]) -> str:
    many, clauses = phrases.many(table), joined(qualifiers)
    if predicate := as_predicate(qualifiers):
        direct = [f"How many {many} {predicate}?"]
    else:
        direct = [
            f"How many {many} {verb} {clauses}".rstrip() + "?"
            for verb in ("are there", "are on record")
        ]
    thing = f"the {phrases.pick('number', 'total number')} of {phrases.rows(table, qualifiers)}"
    return ask_value(phrases, thing, *direct)


def _known_by(table: Table) -> str:
    label = own_label(Field(table, table.identity)).text
    # "The number of the batches" would ask for a count.
    return f"{table.noun.text} number" if label == "number" else label
