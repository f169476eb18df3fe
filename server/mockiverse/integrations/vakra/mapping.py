"""Reads the universe mapping: the table or join that each task of capability 1 starts from."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from mockiverse.core.errors import InputError
from mockiverse.core.yaml_files import read_yaml
from mockiverse.integrations.vakra.index import Omission, Start
from mockiverse.integrations.vakra.schemas import LISTED
from mockiverse.integrations.vakra.task_files import Dialogue, ToolCall
from mockiverse.tools.chain.universe import Join, Universe, UniverseSource

MALFORMED = (LookupError, TypeError, ValueError, AttributeError)

_TOOLSETS: dict[str, Any] = {"slot_filling": "slot", "selection": "sel"}
_JOINS: dict[str, Any] = {"": "inner", "INNER": "inner", "LEFT": "left"}


def read_mapping(path: Path) -> tuple[dict[str, Start], list[Omission]]:
    entries = read_yaml(path)
    if not isinstance(entries, dict):
        raise InputError(f"{path} does not map ids to universes. Restore it.")
    starts, omissions = {}, []
    for uuid, entry in entries.items():
        try:
            starts[uuid] = Start(
                domain=entry["domain"],
                toolset=_TOOLSETS[entry["server_type"]],
                universe=universe_of(entry["init_args"]).to_record(),
            )
        except MALFORMED as error:
            omissions.append(Omission(f"universe {uuid}", f"it is of no known form: {error!r}"))
    return starts, omissions


def start_in(dialogue: Dialogue) -> Start | None:
    """The mapping lacks some tasks, whose ground truth opens with their universe."""
    match dialogue.turns[0].sequence.tool_call:
        case [ToolCall(name="initialize_active_data", arguments=given), *calls]:
            is_slot = all(call.name in LISTED["slot"] for call in calls)
            with suppress(*MALFORMED):
                return Start(
                    domain=dialogue.domain,
                    toolset="slot" if is_slot else "sel",
                    universe=universe_of(given).to_record(),
                    is_mapped=False,
                )
    return None


def universe_of(given: Any) -> Universe:
    """Raises one of `MALFORMED` for what is no `init_args`."""
    # The empty alias leaves the columns without a prefix.
    sources = {
        alias: UniverseSource(
            alias or "T", table["original_table_name"], alias and table["modified_table_name"]
        )
        for alias, table in given["alias_to_table_dict"].items()
    }
    joined, joins = {next(iter(sources), "")}, []
    for left, right, kind in given["condition_sequence"]:
        (one, its_column), (other, other_column) = left.split(".", 1), right.split(".", 1)
        if joined.isdisjoint((one, other)):
            raise ValueError(f"{left} = {right} joins nothing that came before")
        joined |= {one, other}
        joins.append(Join(one, (its_column,), other, (other_column,), _JOINS[kind.upper()]))
    if joined != set(sources):
        raise ValueError("its aliases are not those of its conditions")
    return Universe(tuple(sources.values()), tuple(joins))
