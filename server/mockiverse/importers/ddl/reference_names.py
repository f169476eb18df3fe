"""Reads a column's name as a reference."""

import re
from functools import lru_cache
from typing import NamedTuple

from mockiverse.core.english import singular_words
from mockiverse.domains.reflect import ForeignKey
from mockiverse.importers.ddl.model import DeclaredColumn, DeclaredTable
from mockiverse.importers.ddl.recipes import vocabulary

WORKERS = f"supervisor|boss|report to|{vocabulary.STAFF}|lead|assignee|assigned to|approver|staff"
ROLES = (
    f"{WORKERS}|user|author|owner|actor|friend|sponsor|recipient|invitee|followee|followed|"
    "(creat|send|receiv|assign|edit|modifi|updat|review|request|report|test|invit|follow|start|"
    "pay|buy|sell|moderat|curat|upload|resolv|committ|vot|tagg|post|submitt|delet|clos|watch|"
    "subscrib|contribut|comment|verifi|validat|inspect|initiat|organi[sz]|lik|rat|view|writ|"
    "translat|operat|claim|fill|quot|bann|block|mut)(er|or)|([a-z]+(ed|en)|made|sent) by"
)
"""What a person may be to a row."""
_MARKS = "id|uuid|guid|no|nr|number|num|code|key|ref|sku|slug"
_NOT_IDS = "(in)?valid|[a-z]*paid|void|grid|rigid|[a-z]?bid|hybrid|android|liquid|solid|fluid|rapid"
_ELSEWHERE = (
    "^(ext|remote|legacy|native|provider|stripe|paypal|google|facebook|oauth|api)_|^id_token$|"
    "(^|_)external_"
)
_ANYTHING = "object|record|entity|element|resource|item|document|content|thing"
_ABBREVIATION = 3


class Name(NamedTuple):
    """`billing_address_id` is the stem billing, address, with the mark id."""

    stem: list[str]
    mark: str


@lru_cache(maxsize=4096)
def name_of(label: str) -> Name:
    """The mark is empty if nothing in the name says that it is a reference."""
    label = re.sub(r"_?\d+(?=_id$|$)", "", label)
    label = re.sub("(?<=_id)_(from|to|by|a|b|old|new|fk)(_.+)?$", "", label)
    label = re.sub("^u_?id$", "user_id", re.sub("_uid$", "_id", label))
    if found := re.fullmatch(f"(?:(.+)_)?({_MARKS})", label):
        return Name(singular_words(re.sub("^fk_", "", found[1] or "")), found[2])
    if found := re.fullmatch("(?:fk_id|id|fk)_(.+)|(.+)_fk", label):
        return Name(singular_words(found[1] or found[2]), "id")
    if found := re.fullmatch("(.+)_id_(.+)", label):  # `person_id_creator`
        return Name(singular_words(f"{found[2]}_{found[1]}"), "id")
    if label.endswith("id") and not re.search(f"(^|_)({_NOT_IDS})$", label):
        return Name(singular_words(label.removesuffix("id")), "id")
    return Name(singular_words(label), "")


def drop_column_prefix(table: DeclaredTable) -> None:
    """Where the key is `usr_id`, `usr_email` is an `email`, and `usr_org_id` an `org_id`."""
    key = table.columns[table.key[0]].label if len(table.key) == 1 else ""
    labels = {column.label for column in table.columns.values()}
    first, *others = {label.partition("_")[0] for label in labels} or [""]
    if not others and len(first) == _ABBREVIATION:
        prefix = f"{first}_"
    elif key.endswith("_id") and not table.link_of(table.key[0]):
        prefix = key.removesuffix("id")
    else:
        return
    prefixed = [
        column
        for column in table.columns.values()
        if column.label.startswith(prefix)
        if (rest := column.label.removeprefix(prefix)) not in labels and name_of(rest).stem
    ]
    for column in prefixed if len(prefixed) > 1 else ():
        column.prefix = prefix


def is_plainly_named(table: DeclaredTable, link: ForeignKey, noun: str) -> bool:
    """`customer_id` or `cust_no` for a customer, but not `referred_by` or `old_customer_id`."""
    label = table.columns[link.columns[-1]].label
    stem = re.sub("_?(id|uuid|key|code|no|number|fk)$|^(id|fk)_", "", label).replace("_", "")
    whole = noun.replace(" ", "")
    stem = whole if stem == f"{whole}s" else stem
    is_short = 2 < len(stem) < 5 and bool(re.match(".*".join(map(re.escape, stem)), whole))
    is_short |= len(stem) == _ABBREVIATION and [label] == link.references
    return len(link.columns) > 1 or whole.endswith(stem) or whole.startswith(stem) or is_short


def is_from_elsewhere(column: DeclaredColumn) -> bool:
    """Whether it holds another system's identifier, as `stripe_customer_id` does."""
    is_tax_number = column.label == "tax_id" and column.kind == "text"
    return is_tax_number or bool(re.search(_ELSEWHERE, column.label))


def is_polymorphic(table: DeclaredTable, link: ForeignKey) -> bool:
    """Whether a column beside it names the table that it refers to."""
    return type_column(table, table.columns[link.columns[0]]) is not None


def type_column(table: DeclaredTable, column: DeclaredColumn) -> DeclaredColumn | None:
    """The `item_type` beside an `item_id`."""
    if not (column.label.endswith("_id") and may_be_polymorphic(column, "")):
        return None
    labels = [column.label.removesuffix("id") + end for end in ("type", "table", "class")]
    labels += [column.label[:-3]] if re.fullmatch(f"({_ANYTHING}|model)_id", column.label) else []
    labels += ["type"] if column.label in ("object_id", "entity_id", "record_id") else []
    found = (c for label in labels for c in table.columns.values() if c.label == label)
    return next(
        (c for c in found if c.kind == "text" and not (c.matches or table.link_of(c.name))), None
    )


def may_be_polymorphic(column: DeclaredColumn, target_noun: str) -> bool:
    """Beside `account_id`, `account_type` is the sort of account, and names no table."""
    stem = column.label.removesuffix("_id").rpartition("_")[2]
    general = (
        "subject|target|source|member|model|fk|ref|reference|rel|parent|context|container|operand|"
        "notifier|by|[a-z]{3,}(able|ed)"
    )
    is_general = re.fullmatch(f"{_ANYTHING}|{general}|(?!user|staff|admin)({ROLES})", stem)
    return bool(is_general) and not target_noun.endswith(stem)


def stands_for(short: str, word: str) -> bool:
    """`cust` for customer and `tpl` for template, but not `plan` for plant."""
    if short == word or not 2 < len(short) < 6:
        return short == word
    if word.startswith(short):
        return len(word) - len(short) > 2
    is_contracted = re.fullmatch("[a-z][^aeiouy]+|dept", short)
    return bool(is_contracted and re.match(".*".join(map(re.escape, short)), word))
