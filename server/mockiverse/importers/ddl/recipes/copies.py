"""Columns that repeat what other rows say: a line's `product_name`, a post's `like_count`."""

import re

from mockiverse.core.english import noun_of
from mockiverse.domains.reflect import ForeignKey
from mockiverse.domains.spec import Role
from mockiverse.importers.ddl.model import DeclaredColumn
from mockiverse.importers.ddl.recipes import vocabulary
from mockiverse.importers.ddl.recipes.naming import FIRST_NAME, GENDER, LAST_NAME, naming_columns
from mockiverse.importers.ddl.recipes.ownership import holder
from mockiverse.importers.ddl.recipes.plan import Made, Plan, field_of, rows_of
from mockiverse.importers.ddl.recipes.stages import BOOKKEEPING, is_unbounded, stage_of
from mockiverse.importers.ddl.recipes.texts import full_name, is_female
from mockiverse.importers.ddl.reference_names import is_plainly_named

_PERSONAL = (
    "e_?mail(_address)?|(tele)?phone|(user|first|last|real|full|sur)_?name|login|time_?zone|"
    "gender|dob|birth_?(date|day)|date_of_birth"
)
_OWN = (
    "(name|title|subject|label|description|desc|summary|body|content|text|message|notes?|comments?|"
    "remarks?|status|state|type|kind|code|id|uuid|guid|rowguid|slug|key|token|hash|secret|password|"
    "salt|url|uri|path|ip|no|number|reference|value|reason|data|image|address|city|region|country|"
    "zip|postcode|e_?mail|phone|fax|by)[0-9]?$"
)
"""How a name ends, if a row has a value of its own even where its parent has one too."""
_HOLDERS = "author|poster|creator|created_by|owner|sender|customer|buyer|client|member"
_ACCOUNTS = "customer|user|member|client|person"
_PARTS_PLAYED = "subscriber|attendee|donor|buyer"
"""What a customer or a user may be, while staying the same person."""
_OTHER_PEOPLE = (
    "child|depend[ae]nt|guardian|relative|spouse|beneficiary|kin|friend|recipient|referral|referee"
)
_CUSTOMER_PREFIX = re.compile("(bill|ship)(ing|ping)?_(to_)?|(buyer|customer|client)_")
_SNAPSHOTS = "version|revision|history|history record|log|audit|archive|snapshot|draft|copy"
_TWIN = re.compile(
    "^(canonical|normali[sz]ed|lower|lowercase|clean|formatted|display|private|public|raw|cached)_|"
    "_(canonical|normali[sz]ed|lower|lowercase|clean|formatted|string|str|raw|html|cache)$"
)
_COUNT = re.compile(
    "(?:cached_|active_)?(?:(.+?)_?(?:count|cnt)|(?:num|number_of|nb|total|count)_(.+)|(.+s)(?:_total)?)"
)
_SYNONYMS = (("email", "email_address", "e_mail"), ("phone", "telephone", "phone_number"))
_PRICES = ("unit_price", "price", "list_price")


def copy_from_parents(plan: Plan) -> None:
    for column in plan.table.columns.values():
        if not plan.is_free(column) or column.name in (*plan.filled_when, *plan.shared):
            continue
        # A line's name and price both come from what is sold.
        for link, parent in sorted(plan.parents, key=lambda p: not p[1].is_a(vocabulary.GOODS)):
            if name := _name_of_person(plan, column, link, parent):
                plan.made[column.name] = Made(name, _role_of(plan, column))
                break
            source = _original(plan, column, link, parent)
            if source and _fits(column, source) and source.name not in parent.filled_when:
                if column.avoided and source.default == "":
                    continue
                may_be_null = parent.may_be_null(source.name) or not plan.is_filled(link)
                if may_be_null and (
                    column.required or column.is_number or column in naming_columns(plan)
                ):
                    continue
                value = plan.unless_null(link, field_of(plan.parent(link), source.name), "none")
                plan.made[column.name] = Made(
                    value, "measure" if column.kind == "decimal" else "detail"
                )
                plan.nulls.pop(column.name, None)
                plan.nulls |= {column.name: 0} if may_be_null else {}
                break


def copy_from_siblings(plan: Plan) -> None:
    """`canonical_email` is another spelling of `email`."""
    by_label = {column.label: column for column in plan.table.columns.values()}
    for label, column in by_label.items():
        source = by_label.get(_TWIN.sub("", label), column)
        is_open = plan.is_free(column) and column.name not in (*plan.filled_when, *plan.shared)
        if source is column or column.is_dated or not (is_open and _fits(column, source)):
            continue
        may_be_null = plan.may_be_null(source.name)
        if (may_be_null and column.required) or column in naming_columns(plan):
            continue
        value = plan.value(source)
        if column.kind == "text" and column.is_named("canonical|normali[sz]ed|lower|lowercase"):
            value = f"{value} and {value} | lower" if may_be_null else f"{value} | lower"
        plan.made[column.name] = Made(value)
        plan.nulls.pop(column.name, None)
        plan.nulls |= {column.name: 0} if may_be_null else {}


def count_children(plan: Plan) -> None:
    for column in plan.table.columns.values():
        found = _COUNT.fullmatch(column.label)
        is_roomy = column.kind == "integer" and column.low <= 0 and column.high >= 10**4
        if not (found and is_roomy and plan.is_free(column)) or column.values:
            continue
        noun = noun_of(found[1] or found[2] or found[3])
        # Only a plural, such as `replies`, is a count. `status` is not.
        if noun != found[3] and (rows := _counted_rows(plan, noun)):
            plan.made[column.name] = Made(f"{rows} | length", "amount", f"{noun} count")


def _counted_rows(plan: Plan, noun: str) -> str | None:
    """The rows under this one that have this noun, or else those that link it to such rows."""
    own, name = plan.noun, plan.table.name
    others = [other for other in plan.plans.values() if other is not plan or other.is_a(noun)]
    # A post's `comments_count` is of comments or post comments, before any other kind.
    kinds = [other for other in others if other.is_a(noun)]
    kinds.sort(key=lambda other: other.noun not in (noun, f"{own} {noun}"))
    kinds += [
        other
        for other in others
        if {own, noun} == {parent.noun for _, parent in other.parents} and not other.is_event
    ]
    for child in kinds:
        links = [link for link in child.relations.values() if link.table == name]
        links.sort(key=lambda link: child.relation(link) != own.replace(" ", "_"))
        if links:
            return plan.children(child, links[0])
        if name in child.scopes:
            return rows_of(child.table.name, {holder(child, name): plan.special("row")})
    return None


def _original(
    plan: Plan, column: DeclaredColumn, link: ForeignKey, parent: Plan
) -> DeclaredColumn | None:
    prefix, label = _prefix(plan, column, link), column.label
    label = re.sub(f"^(original|cached|current)_(?={re.escape(prefix)})", "", label)
    wanted = [label.removeprefix(prefix), label] if label.startswith(prefix) else []
    by_label = {each.label: each for each in parent.table.columns.values()}
    if re.fullmatch(_PERSONAL, label) and _is_same_person(plan, link, parent):
        wanted.append(label)
    if column.is_dated:
        # A row that shares its parent's key is about the same thing, and so has the same dates.
        wanted += (
            [label] if link.columns == plan.table.key and stage_of(column) < BOOKKEEPING else []
        )
        return next((by_label[name] for name in wanted if name in by_label), None)
    is_only = sum(other.table == link.table for other in plan.table.links) == 1
    if link.columns == plan.table.key and column.is_named("name|title|description"):
        wanted.append(label)
    is_rest_of_key = column.name in parent.table.key and parent.table.key[1:]
    if is_rest_of_key or (column.is_named("^(file_?name|sku)$") and is_only):
        wanted.append(label)
    if is_only and _repeats(plan, column, parent):
        wanted.append(label)
    if label in (plan.relation(link), f"{prefix}name"):
        wanted += ["name", "username", "login"]
    is_postal = column.is_named("address|street|postal|zip") and not column.is_named("ip|e_?mail")
    if plan.is_event and parent.is_a(vocabulary.CUSTOMERS) and is_postal:
        wanted.append(re.sub("^(bill|ship)(ing|ping)?_(to_)?", "", label))
    is_sold = plan.is_event or plan.is_a(vocabulary.LINES)
    price = label.removesuffix("_cents")
    if price in _PRICES and is_sold and not parent.is_event:
        wanted += [name + label.removeprefix(price) for name in _PRICES]
    wanted += [name for names in _SYNONYMS if set(names) & set(wanted) for name in names]
    return next((by_label[name] for name in wanted if name in by_label), None)


def _role_of(plan: Plan, column: DeclaredColumn) -> Role:
    if column in naming_columns(plan):
        return "name"
    return "category" if column.is_named(GENDER) else "detail"


def _prefix(plan: Plan, column: DeclaredColumn, link: ForeignKey) -> str:
    """The prefix of a column that copies this parent, such as `customer_`."""
    stem = plan.table.columns[link.columns[-1]].label.removesuffix("_id") + "_"
    if column.label.startswith(stem):
        return stem
    found = _CUSTOMER_PREFIX.match(column.label)
    is_contact = column.is_named(f"({_PERSONAL}|company)$")
    is_customer = plan.plans[link.table].is_a("customer|client|buyer") and plan.is_event
    return found[0] if found and is_customer and is_contact else f"{plan.relation(link)}_"


def _is_same_person(plan: Plan, link: ForeignKey, parent: Plan) -> bool:
    """Whether a name or an address in this row is that of the person whom it refers to."""
    names = list(plan.table.columns)
    main = min(
        (other for other in plan.table.links if other.table == link.table),
        key=lambda k: (not is_plainly_named(plan.table, k, parent.noun), names.index(k.columns[0])),
    )
    is_holder = is_plainly_named(plan.table, link, parent.noun)
    is_holder |= plan.table.columns[link.columns[0]].is_named(_HOLDERS)
    if not (link is main and is_holder and parent.is_a(vocabulary.PEOPLE)) or plan.is_tenant:
        return False
    if link.columns in plan.table.unique_sets or plan.is_a(f"profile|.+ {re.escape(parent.noun)}"):
        return True
    is_account = is_plainly_named(plan.table, link, parent.noun) and parent.is_a(_ACCOUNTS)
    if is_account and plan.is_a(_PARTS_PLAYED):
        return True
    is_about = plan.is_event or plan.is_a("address") or parent.noun in plan.noun.split()
    is_about |= is_account and len(naming_columns(plan)) == 2
    is_other = plan.is_a(f"{vocabulary.PEOPLE}|{vocabulary.COMPANIES}|invite|invitation|email")
    is_other |= plan.is_a(_OTHER_PEOPLE)
    is_other |= bool(naming_columns(plan)) and not is_about
    return not (is_other or parent.is_a(vocabulary.STAFF))


def _name_of_person(
    plan: Plan, column: DeclaredColumn, link: ForeignKey, parent: Plan
) -> str | None:
    """A person's name or a part of it, however the parent holds it, and even if it does not."""
    prefix = _prefix(plan, column, link)
    label = column.label.removeprefix(prefix)
    is_theirs = label != column.label or (label != "name" and _is_same_person(plan, link, parent))
    is_named = len(naming_columns(parent)) == 2 or parent.is_person
    if not (is_theirs and is_named and plan.is_filled(link)):
        return None
    if column.is_named(GENDER) and column.kind == "text" and not parent.has_column(GENDER):
        values = column.values or ["female", "male", "F", "M"]
        by_initial = {value[:1].lower(): value for value in values[::-1] if column.allows(value)}
        if by_initial.keys() >= {"f", "m"}:
            test = field_of(plan.parent(link), is_female(parent))
            return f"{by_initial['f']!r} if {test} else {by_initial['m']!r}"
    parts = {FIRST_NAME: ".split()[0]", LAST_NAME: ".split()[-1]", "^(full_?|real_?)?name$": ""}
    part = next((part for name, part in parts.items() if re.search(name, label)), None)
    if part is None or not _fits(column, DeclaredColumn("", length=12 if part else 30)):
        return None
    name = field_of(plan.parent(link), full_name(parent)) + part
    return f"{name}[:{column.length}]" if column.length else name


def _repeats(plan: Plan, column: DeclaredColumn, parent: Plan) -> bool:
    """Whether a column of the same name in the parent would hold the same value."""
    is_part = plan.noun.startswith(f"{parent.noun} ")
    if plan.is_a(_SNAPSHOTS) and (is_part or plan.is_a("version|revision")):
        return not column.is_named("(id|uuid|guid|version|revision|status|state|token|hash|key)$")
    if column.label == "year":
        return plan.is_a(vocabulary.WORKS) and parent.is_a(vocabulary.WORKS)
    is_sold = parent.is_a(f"{vocabulary.GOODS}|{vocabulary.WORKS}") and not is_part
    if is_sold and plan.is_a(vocabulary.LINES) and column.is_named("^(name|title)$"):
        return len(plan.parents) > 1
    is_wide = parent.is_tenant or plan.is_tenant
    is_wide |= plan.is_a(f"{vocabulary.PEOPLE}|{vocabulary.COMPANIES}")
    is_own = column.is_named(_OWN) or column.values or column in naming_columns(plan)
    return column.kind == "text" and not (is_wide or is_own)


def _fits(column: DeclaredColumn, source: DeclaredColumn) -> bool:
    """Whether every value of the source is allowed."""
    if column.kind != source.kind or column.kind == "blob":
        return False
    if column.is_dated:
        return is_unbounded(column) and not (column.epoch or source.epoch or column.differs)
    if column.values:
        return set(source.values or [None]) <= set(column.values)
    if column.is_number:
        fits = column.low <= max(source.low, 1) and min(source.high, 10**4) <= column.high
        return fits and not source.formula and column.digits >= min(source.digits, 2)
    is_plain = not (column.matches or column.letter_case or any(column.avoided) or column.shortest)
    return is_plain and min(source.length or 60, 60) <= (column.length or 60)
