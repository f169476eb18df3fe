"""Sorts, narrows and concatenates frames."""

from dataclasses import replace

from mockiverse.core.errors import ToolError
from mockiverse.core.names import clip, listing
from mockiverse.core.values import to_json
from mockiverse.tools.chain.columns import common_storage
from mockiverse.tools.chain.copying import check_rows
from mockiverse.tools.chain.frame import Fetch, Frame, SortKey
from mockiverse.tools.chain.ordering import check_order

_MOST_CARRIED_KEYS = 6


def sort(fetch: Fetch, frame: Frame, key: str, ascending: bool) -> Frame:
    column = frame.column(key)
    order = check_order(fetch, frame, column)
    keys = [order.key, column.sql] if order else column.sort_keys
    return frame.sorted_by(keys, descending=not ascending)


def rank(_: Fetch, frame: Frame, ranking: list[float | None], ascending: bool) -> Frame:
    if len(ranking) != frame.rows:
        raise ToolError(
            "invalid_argument",
            f"ranking_array must have one number for each of the {frame.rows} rows; "
            f"it has {len(ranking)}.",
        )
    frame, numbers = frame.numbered().bind(to_json(ranking).decode())
    name, place = f"r{frame.steps}", frame.order[0].sql
    frame = frame.adding(name, f"""from_json({numbers}, '["DOUBLE"]')[{place}]""")
    return frame.sorted_by([name], descending=not ascending)


def narrow(fetch: Fetch, frame: Frame, keys: list[str], distinct: bool, limit: int | str) -> Frame:
    """Keep these columns, drop repeats if `distinct`, then apply a `limit` of 0 or more."""
    frame = replace(frame, columns=tuple(dict.fromkeys(map(frame.column, keys))))
    if distinct:
        frame = _first_occurrences(frame).counted(fetch)
    if 0 <= int(limit) < frame.rows:
        first = frame.over(f"{frame.select('*')} {frame.order_by} LIMIT {limit}")
        frame = replace(first, rows=int(limit))
    return frame


def _first_occurrences(frame: Frame) -> Frame:
    columns = ", ".join(column.distinct_key for column in frame.columns)
    is_plain = all(c.distinct_key == c.sql and not c.is_computed for c in frame.columns)
    if len(frame.order) > 1 or not is_plain:
        return frame.over(f"{frame.select(f'DISTINCT ON ({columns}) *')} {frame.order_by}")
    place = frame.order[0].sql
    return frame.over(f"{frame.select(f'{columns}, min({place}) AS {place}')} GROUP BY {columns}")


def concatenate(_: Fetch, first: Frame, second: Frame) -> Frame:
    names, others = ([column.name for column in frame.columns] for frame in (first, second))
    if unshared := sorted(set(names) ^ set(others)):
        raise ToolError(
            "invalid_argument",
            f"Both tables must have the same columns. Only one has {clip(listing(unshared), 300)}.",
        )
    check_rows(first.rows + second.rows)
    pairs = [(column, second.column(column.name)) for column in first.columns]
    columns = tuple(
        replace(
            a if a.storage == b.storage else a.holding(common_storage(a.storage, b.storage)),
            sql=f"c{n}",
            has_nulls=a.has_nulls or b.has_nulls,
            origin=a.origin if a.origin is b.origin else None,
        )
        for n, (a, b) in enumerate(pairs)
    )
    # Each side brings its own sort keys, which are null for the rows of the other. Two parts of
    # one table in one order share theirs, or every doubling would double the keys.
    share_keys = (first.source, first.order) == (second.source, second.order)
    selects = []
    order = [SortKey("side")]
    for side, frame in enumerate((first, second)):
        if share_keys:
            del order[1:]
        elif len(frame.order) > _MOST_CARRIED_KEYS:
            frame = frame.numbered()
        values = [f"{side} AS side"]
        values += [f"{frame.column(c.name).stored_as(c.storage)} AS {c.sql}" for c in columns]
        for key in frame.order:
            order.append(SortKey(f"k{len(order)}", key.descending))
            values.append(f"{key.sql} AS {order[-1].sql}")
        selects.append(frame.select(", ".join(values)))
    return Frame(
        universes=first.universes | second.universes,
        source=f"({' UNION ALL BY NAME '.join(selects)})",
        columns=columns,
        rows=first.rows + second.rows,
        order=tuple(order),
        values={**first.values, **second.values},
        keeps_order=False,
        is_literal=first.is_literal,
    )
