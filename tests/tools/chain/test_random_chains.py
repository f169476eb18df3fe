"""Random chains, each step compared with the same step done in SQLite."""

import random
import sqlite3
import statistics

import pytest

from tests.support.catalogue_checks import same
from tests.support.in_process import Local

WORDS = [
    "apple",
    "Apple",
    "APPLE pie",
    "é",
    "É",
    "İz",
    "a.b",
    "half%",
    "a_b",
    "(x)",
    "",
    "it's",
    "12",
    "x\ny",
]
COLUMNS = {
    "whole": lambda r: r.randint(-4, 9),
    "real": lambda r: r.choice([0.5, -2.25, 3.0, 1e6, r.uniform(-9, 9)]),
    "word": lambda r: r.choice(WORDS),
    "day": lambda r: f"20{r.randint(10, 13)}-{r.randint(1, 12):02}-{r.randint(1, 28):02} 10:00:00",
}
OPERATORS = {
    "equal_to": "=",
    "not_equal_to": "<>",
    "greater_than": ">",
    "less_than": "<",
    "greater_than_equal_to": ">=",
    "less_than_equal_to": "<=",
}


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    draw, source = random.Random(0), sqlite3.connect(":memory:")
    source.execute("CREATE TABLE t (whole INTEGER, real REAL, word TEXT, day TEXT)")
    rows = [
        [None if draw.random() < 0.15 else f(draw) for f in COLUMNS.values()] for _ in range(80)
    ]
    source.executemany("INSERT INTO t VALUES (?, ?, ?, ?)", rows)
    sql = "\n".join(source.iterdump())
    return Local.of_sql(tmp_path_factory.mktemp("random"), sql, max_result_bytes=10**7)


class Chain:
    """Holds each handle's rows in a SQLite table of the same name, in rowid order."""

    def __init__(self, local, seed):
        self.local, self.draw = local, random.Random(seed)
        self.oracle = sqlite3.connect(":memory:")
        self.oracle.execute("ATTACH ? AS source", [str(local.database)])
        self.oracle.create_function("fold", 1, lambda v: v and v.replace("İ", "i").lower())
        self.oracle.create_function("slice", 3, lambda v, a, b: None if v is None else v[a:b])
        self.handle, self.kinds, self.earlier = None, {name: name for name in COLUMNS}, []
        self.step("get_data", {}, "SELECT * FROM source.t")

    def step(self, tool, arguments, sql, values=()):
        if self.handle and tool != "concatenate_data":
            arguments["data_label"] = self.handle
        result = self.local.call(tool, **arguments)
        handle = result["handle"]
        self.oracle.execute(
            f"CREATE TABLE IF NOT EXISTS {handle} AS {sql.replace('$', str(self.handle))}", values
        )
        expected = self.oracle.execute(f"SELECT * FROM {handle} ORDER BY rowid").fetchall()
        assert result["num_records"] == len(expected), (tool, arguments)
        shown = list(zip(*(c["first_3_values"] for c in result["key_details"]), strict=True))
        assert same(shown, expected[:3]), (tool, arguments)
        rows = self.local.rows("retrieve_data", data_label=handle, key_name=list(self.kinds))
        assert same(rows, expected), (tool, arguments)
        self.handle = handle
        self.earlier.append((handle, dict(self.kinds)))

    def column(self, *kinds):
        fitting = [name for name, kind in self.kinds.items() if not kinds or kind in kinds]
        return self.draw.choice(fitting) if fitting else None

    def filter(self):
        key, draw = self.column(), self.draw
        condition = draw.choice([*OPERATORS, "contains", "like"])
        value = COLUMNS[self.kinds[key]](draw)
        if condition in OPERATORS:
            if self.kinds[key] == "whole":
                value = draw.choice([value, value + 0.5, float(value)])
            test, bound = f"{key} {OPERATORS[condition]} ?", [value]
            value = draw.choice([value, str(value)])
            if "equal_to" in (condition, condition.removeprefix("not_")) and draw.random() < 0.2:
                test, bound, value = f"{key} IS {'NOT' * (condition != 'equal_to')} NULL", [], None
        elif self.kinds[key] == "real":
            return  # the two engines print floats to different lengths
        elif condition == "like":
            value = "".join(draw.choices(["%", "%", "_", "a", "P", "é", "i", ".", "1", "0"], k=3))
            test, bound = f"{key} LIKE ?", [value]
        else:
            value = str(value)[:2]
            test, bound = f"instr(fold(CAST({key} AS TEXT)), fold(?))", [value]
        arguments = {"key_name": key, "value": value, "condition": condition}
        self.step("filter_data", arguments, f"SELECT * FROM $ WHERE {test} ORDER BY rowid", bound)

    def sort(self):
        key, ascending = self.column(), self.draw.random() < 0.5
        order = f"{key} {'ASC' if ascending else 'DESC'} NULLS LAST, rowid"
        self.step(
            "sort_data",
            {"key_name": key, "ascending": ascending},
            f"SELECT * FROM $ ORDER BY {order}",
        )

    def rank(self):
        (rows,) = self.oracle.execute(f"SELECT count(*) FROM {self.handle}").fetchone()
        if ranking := [self.draw.randint(0, 5) for _ in range(rows)]:
            order = "json_extract(?, char(36) || '[' || (rowid - 1) || ']') DESC, rowid"
            sql = f"SELECT * FROM $ ORDER BY {order}"
            self.step("sort_data", {"ranking_array": ranking, "key_name": ""}, sql, [str(ranking)])

    def transform(self):
        start, end = self.draw.randint(-4, 4), self.draw.randint(-4, 6)
        pattern = self.draw.choice(["%Y", "%m", "%d"])
        operation, kinds, options, sql, new_kind = self.draw.choice(
            [
                ("abs", ("whole", "real"), None, "abs({})", None),
                (
                    "substring",
                    ("word",),
                    {"start_index": start, "end_index": end},
                    f"slice({{}}, {start}, {end})",
                    None,
                ),
                (
                    "datetime",
                    ("day",),
                    {"pattern": pattern},
                    f"CAST(strftime('{pattern}', {{}}) AS INTEGER)",
                    "whole",
                ),
            ]
        )
        if key := self.column(*kinds):
            self.kinds[key] = new_kind or self.kinds[key]
            columns = ", ".join(f"{sql.format(c)} AS {c}" if c == key else c for c in self.kinds)
            arguments = {"key_name": key, "operation_type": operation, "operation_args": options}
            self.step("transform_data", arguments, f"SELECT {columns} FROM $ ORDER BY rowid")

    def narrowed(self, keys):
        distinct, limit = self.draw.random() < 0.4, self.draw.choice([-1, -1, 0, 5, 30])
        columns = ", ".join(keys)
        order = f"GROUP BY {columns} ORDER BY min(rowid)" if distinct else "ORDER BY rowid"
        sql = f"SELECT {columns} FROM {self.handle} {order} LIMIT {limit}"
        return {"distinct": distinct, "limit": limit}, sql

    def retrieve(self):
        keys = self.draw.sample(list(self.kinds), max(len(self.kinds) - self.draw.randint(0, 1), 1))
        options, sql = self.narrowed(keys)
        self.kinds = {key: self.kinds[key] for key in keys}
        self.step("retrieve_data", {"key_name": keys, **options}, sql)

    def concatenate(self):
        other = self.draw.choice(
            [h for h, kinds in self.earlier[:6] if kinds == self.kinds] or [self.handle]
        )
        columns = ", ".join(self.kinds)
        sides = (
            f"SELECT 0 AS s, rowid AS r, {columns} FROM $ UNION ALL SELECT 1, rowid, "
            f"{columns} FROM {other}"
        )
        arguments = {"data_label_1": self.handle, "data_label_2": other}
        self.step("concatenate_data", arguments, f"SELECT {columns} FROM ({sides}) ORDER BY s, r")

    def aggregate(self):
        key = self.column()
        options, sql = self.narrowed([key])
        column = [value for (value,) in self.oracle.execute(sql)]
        summary = (
            f"SELECT count({key}), min({key}), max({key}), sum({key}), avg({key}) FROM ({sql})"
        )
        count, low, high, total, mean = self.oracle.execute(summary).fetchone()
        expected = {"count": count, "min": low, "max": high}
        expected |= (
            {"argmin": column.index(low), "argmax": column.index(high)}
            if count
            else {"argmin": None}
        )
        if self.kinds[key] in ("whole", "real"):
            spread = statistics.pstdev(v for v in column if v is not None) if count else None
            expected |= {"sum": total, "mean": mean, "std": spread}
        for operation, value in expected.items():
            arguments = {"key_name": key, "aggregation_operation": operation, **options}
            result = self.local.call("aggregate_data", data_label=self.handle, **arguments)
            assert same(result["value"], value), arguments


@pytest.mark.parametrize("seed", range(60))
def test_a_random_chain_agrees_with_sqlite(local, seed):
    chain = Chain(local, seed)
    steps = [
        chain.filter,
        chain.sort,
        chain.rank,
        chain.transform,
        chain.retrieve,
        chain.concatenate,
    ]
    for step in chain.draw.choices(steps, [4, 4, 1, 3, 1, 1], k=chain.draw.randint(3, 10)):
        step()
        if chain.draw.random() < 0.3:
            chain.aggregate()
