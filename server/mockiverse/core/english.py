"""Guesses what people call a table, a column or a relation from its name."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from functools import lru_cache

import inflection

from mockiverse.core.names import words

_UNITS = {
    **{unit: unit for unit in ["cm", "mm", "km", "kg", "lb", "lbs", "ml", "ms", "mph", "kph"]},
    **{unit: unit.upper() for unit in ["usd", "eur", "gbp", "jpy", "chf", "mb", "gb"]},
    "kwh": "kWh",
}
_NOUNS = {
    "staff": "staff member",
    "crew": "crew member",
    "inventory": "inventory item",
    "equipment": "equipment item",
    "news": "news item",
    "people": "person",
    "children": "child",
    "criteria": "criterion",
}
_PLURALS = {"criterion": "criteria", "foot": "feet", "human": "humans", "quota": "quotas"}
_IRREGULAR_PAIRS = (
    "taxa/taxon genera/genus phyla/phylum corpora/corpus phenomena/phenomenon schemata/schema "
    "curricula/curriculum strata/stratum spectra/spectrum addenda/addendum errata/erratum "
    "memoranda/memorandum consortia/consortium bacteria/bacterium alumni/alumnus loci/locus "
    "syllabi/syllabus fungi/fungus stimuli/stimulus nuclei/nucleus formulae/formula men/man "
    "antennae/antenna larvae/larva women/woman salesmen/salesman salespeople/salesperson "
    "mice/mouse geese/goose teeth/tooth atlases/atlas biases/bias canvases/canvas gases/gas "
    "lenses/lens bonuses/bonus campuses/campus censuses/census viruses/virus "
    "leaves/leave thieves/thief"
)
_IRREGULAR = dict(pair.split("/") for pair in _IRREGULAR_PAIRS.split())
"""`noun_of` and `plural_of` do not know these, since tool names in older files depend on them."""
_ENDING_IN_F = ("leaves", "knives", "wives", "elves", "halves", "wolves", "calves", "thieves")
_TAG_PREFIXES = {"mst", "master", "lkp", "lookup", "lu", "ref", "tb"}
_QUALIFIERS = {
    **{word: word for word in ["old", "new", "legacy", "backup"]},
    **dict.fromkeys(["tmp", "temp"], "temporary"),
    "bak": "backup",
    "archive": "archived",
}
_PREPOSITIONS = {"by", "in", "to", "of", "on", "at", "for", "with"}
_NOT_COUNTABLE = {*_PREPOSITIONS, "data", "info", "history"}
_VOWEL_SOUND = re.compile(
    r"(?!uni(?![dmn])|u[rst][aeiou]|eu|one)[aeiou]|hour|hon[eo][rsu]|heir|"
    r"(xml|html|https?|sms|smtp|ssh|ssl|sso|rss|mfa|ldap|ftp)\b"
)


def noun_of(table: str) -> str:
    parts = words(table)
    if len(parts) > 1 and parts[0] in {"tbl", "dim", "fact", "fct", "t", "v", "vw"}:
        parts = parts[1:]
    if not parts:
        return table.strip() or "row"
    if "by" in parts[1:-1]:
        return " ".join([*parts, "record"])
    last = parts[-1]
    if last in _NOUNS:
        return " ".join([*parts[:-1], _NOUNS[last]])
    if re.search("[aeiouy].*s$", last) and not last.endswith(("ss", "us", "sis")):
        # `inflection` would turn "waves" into "wafe".
        is_plain = last.endswith("ves") and not last.endswith(_ENDING_IN_F) and last != "lives"
        last = last[:-1] if is_plain else inflection.singularize(last)
    participle = len(last) > 5 and last.endswith("ed") and not last.endswith("eed")
    if last in _NOT_COUNTABLE or participle or not (last.isascii() and last.isalpha()):
        last += " record"
    return " ".join([*parts[:-1], last])


def singular_words(name: str) -> list[str]:
    """For comparing names: `graph_templates_items` gives graph, template, item."""
    return [_singular(word) for word in words(name)]


@lru_cache(maxsize=4096)
def _singular(word: str) -> str:
    return _noun_with_irregulars(word).split()[0]


def _noun_with_irregulars(phrase: str) -> str:
    head, space, last = phrase.rpartition(" ")
    last = _IRREGULAR.get(last, last)
    return f"{head}{space}{last}" if last in _IRREGULAR.values() else noun_of(phrase)


def irregular_plural(table: str, noun: str) -> str | None:
    """`listed taxa`, where the table is named so and `plural_of` would say `listed taxons`."""
    last = "".join(words(table)[-1:])
    head, space, one = noun.rpartition(" ")
    return f"{head}{space}{last}" if _IRREGULAR.get(last) == one else None


def nouns_of(tables: Mapping[str, Collection[str]], *, rephrase: bool = False) -> dict[str, str]:
    """Each table's noun, without a prefix that most tables share. `tables` gives their columns.

    With `rephrase`, words may move or change. A real database's tools keep its own words.
    """
    names = {table: words(table) for table in tables}
    while prefixed := _sharing_a_prefix(names, tables):
        names |= {table: names[table][1:] for table in prefixed}
    names |= {table: names[table][1:] for table in _with_a_tag_prefix(names, tables)}
    if rephrase:
        whole = {" ".join(parts) for parts in names.values()}
        names = {t: _owner_singular(_qualifier_first(p, whole), whole) for t, p in names.items()}
    phrases = {table: " ".join(parts) or table for table, parts in names.items()}
    singular = {phrase for phrase in phrases.values() if noun_of(phrase) == phrase}
    # Beside `queue_column`, a row of `queue_columns` is a queue columns record.
    nouns = {
        table: f"{text} record"
        if noun_of(text) in singular - {text}
        else _noun_with_irregulars(text)
        for table, text in phrases.items()
    }
    uses = Counter(nouns.values())
    return {table: noun if uses[noun] == 1 else noun_of(table) for table, noun in nouns.items()}


def _qualifier_first(parts: list[str], tables: Collection[str]) -> list[str]:
    """`orders_old` holds old orders and `sales_suspended` suspended sales."""
    head, last = " ".join(parts[:-1]), "".join(parts[-1:])
    is_participle = len(last) > 5 and last.endswith("ed") and not last.endswith("eed")
    qualifier = last if is_participle else _QUALIFIERS.get(last)
    # A `site_backup` is a backup, and an `engine_temp` a temperature.
    is_copy = head in tables and last in ("old", "new", "tmp", "bak")
    is_many = is_plural(head) and _PREPOSITIONS.isdisjoint(parts)
    return [qualifier, *parts[:-1]] if qualifier and (is_many or is_copy) else parts


def _owner_singular(parts: list[str], tables: Collection[str]) -> list[str]:
    """Beside `orders`, a row of `orders_products` is an order product. A sales order stays one."""
    spelled = list(parts)
    for place, word in enumerate(parts[:-1]):
        is_owner = " ".join(parts[: place + 1]) in tables and parts[place + 1] not in _PREPOSITIONS
        spelled[place] = _singular(word) if is_owner and word != "sales" else word
    return spelled


def _with_a_tag_prefix(
    names: Mapping[str, list[str]], columns: Mapping[str, Collection[str]]
) -> list[str]:
    """The tables with a shared first word that their ids leave out, as in `mst_topic.topic_id`."""
    groups: dict[str, list[str]] = {}
    for table, parts in names.items():
        if parts[1:]:
            groups.setdefault(parts[0], []).append(table)
    whole = {noun_of(" ".join(parts)) for parts in names.values()}

    def omits_it(table: str) -> bool:
        key = singular_words(next(iter(columns[table]), ""))
        return key == [*singular_words(" ".join(names[table][1:])), "id"]

    return [
        table
        for prefix, group in groups.items()
        if len(group) > 2 and noun_of(prefix) not in whole
        if prefix in _TAG_PREFIXES
        or (len(prefix) < 5 and 2 * sum(map(omits_it, group)) > len(group))
        for table in group
    ]


def _sharing_a_prefix(
    names: Mapping[str, list[str]], columns: Mapping[str, Collection[str]]
) -> list[str]:
    firsts = Counter(parts[0] for parts in names.values() if len(parts) > 1)
    if not firsts:
        return []
    ((prefix, count),) = firsts.most_common(1)
    prefixed = [table for table, parts in names.items() if len(parts) > 1 and parts[0] == prefix]
    is_common = count == len(names) > 1 or count >= max(3, len(names) * 2 / 3)
    # The first word is the noun itself in `orders` with `order_lines`, and in `sales_north` with
    # `sales_south`, which have the same columns.
    is_a_table = any(noun_of(" ".join(parts)) == noun_of(prefix) for parts in names.values())
    are_alike = len({tuple(columns[table]) for table in prefixed}) == 1
    return prefixed if is_common and not (is_a_table or are_alike) else []


@lru_cache(maxsize=4096)
def plural_of(noun: str) -> str:
    head, space, last = noun.rpartition(" ")
    if last.endswith("hero"):
        return f"{noun}es"
    many = _PLURALS.get(last) or inflection.pluralize(last)
    return f"{head}{space}{many}" if many != last else f"{noun} records"


def is_plural(phrase: str) -> bool:
    """`home goals`, but neither `status` nor `number of goals`."""
    head = _head(phrase)
    return head.endswith("s") and not head.endswith(("ss", "us", "is"))


def plural(phrase: str) -> str:
    """For prose: `countries of birth`. Tool names use `plural_of`, which inflects the last word."""
    head = _head(phrase)
    return phrase if is_plural(head) else plural_of(head) + phrase.removeprefix(head)


def _head(phrase: str) -> str:
    if re.search(r" id$|ed by \w", phrase):  # `sign in id`, `created by user`
        return phrase
    return re.split(r" (?:of|on|for|in|by|per) ", phrase)[0]


def phrase_of(column: str) -> tuple[str, str | None]:
    """A column's phrase and unit: `height_cm` gives height and cm."""
    parts = words(re.sub(r"\[.*?\]", "", column)) or words(column)
    unit = _UNITS[parts.pop()] if len(parts) > 1 and parts[-1] in _UNITS else None
    if len(parts) > 1 and parts[-1] in {"at", "on"}:
        parts[-1] = "date"
    return " ".join(parts) or column.strip() or "value", unit


def relation_name(columns: list[str], target_noun: str) -> str:
    """`eye_colour_id` is the eye colour, while `hero_id` and `p_id` are just their targets."""
    noun = words(target_noun)
    name = re.sub(r"(?<=id)(?=\d)", " ", " ".join(words(columns[0])))
    parts = [word for word in name.split() if word not in {"id", "fk", "key", "code", "no", "ref"}]
    if parts == ["reports", "to"]:
        return "manager"
    if len(columns) > 1 or not parts or parts[-1] in {"name", "title"}:
        return "_".join(noun)
    if noun_of(" ".join(parts)) == target_noun:
        return "_".join(noun)
    if len(parts[0]) < 3 and noun and noun[0].startswith(parts[0]):
        parts = [*noun, *parts[1:]]
    if "".join(parts).removesuffix(noun[-1] if len(noun) > 1 else "") in "".join(noun):
        parts = noun
    if parts[-1] in {"1", "2"}:
        parts = [{"1": "first", "2": "second"}[parts[-1]], *parts[:-1]]
    return "_".join(parts)


def with_article(text: str) -> str:
    return f"{article_for(text)} {text}"


def article_for(text: str) -> str:
    return "an" if _VOWEL_SOUND.match(text.lower()) else "a"
