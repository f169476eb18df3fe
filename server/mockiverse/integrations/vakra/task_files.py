"""Reads VAKRA's task inputs and its ground truth, and pairs them by uuid."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from mockiverse.core.errors import InputError, first_problem
from mockiverse.core.values import JsonObject
from mockiverse.integrations.vakra.files import read_json
from mockiverse.integrations.vakra.index import CAPABILITIES, TaskName

_CAPABILITY = re.compile(r"capability_([1-4])(?!\d)")


class ToolCall(BaseModel):
    """One call in VAKRA's ground truth. Later calls refer to it by its `label`."""

    name: str
    arguments: Annotated[JsonObject, BeforeValidator(lambda given: given or {})] = {}
    label: str | None = None


class Calls(BaseModel):
    """The ground-truth calls of one turn, in order."""

    tool_call: list[ToolCall] = []


def _as_one(sequence: Any) -> Any:
    """In older files, a sequence is the only item of a list."""
    return sequence[0] if isinstance(sequence, list) and len(sequence) == 1 else sequence or {}


class Exchange(BaseModel):
    """One turn of a dialogue: the question, its answer and its calls."""

    query: str
    answer: Any = None
    sequence: Annotated[Calls, BeforeValidator(_as_one)] = Calls()


class Dialogue(BaseModel):
    """One of VAKRA's tasks, read from an input file or from the ground truth."""

    uuid: Annotated[str, Field(min_length=1)]
    domain: str
    additional_instructions: str | None = None
    turns: Annotated[list[Exchange], Field(min_length=1)]
    is_truth: bool


def read_dialogues(sources: Iterable[Path], capability: int | None) -> dict[TaskName, Dialogue]:
    dialogues: dict[TaskName, Dialogue] = {}
    for path in (path for source in sources for path in _files(source, capability)):
        for number, records in _by_capability(path, capability):
            for place, record in enumerate(records, start=1):
                found = _dialogue(record, f"{path}, record {place}")
                name = TaskName(found.domain, number, found.uuid)
                dialogues[name] = _merged(dialogues.get(name, found), found)
    return dialogues


def _files(source: Path, capability: int | None) -> list[Path]:
    if source.is_file():
        return [source]
    files = [
        path
        for path in sorted(source.rglob("[!.]*.json"))
        if not path.name.endswith("_tools.json") and (capability or _CAPABILITY.search(str(path)))
    ]
    if not files:
        raise InputError(
            f"{source} has no JSON file in a folder such as capability_2_dashboard_apis. Give "
            "VAKRA's data/test as --tasks, or say with --capability what the files are for."
        )
    return files


def _by_capability(path: Path, given: int | None) -> Iterator[tuple[int, list[Any]]]:
    content, named = read_json(path), _CAPABILITY.findall(str(path.absolute()))
    if isinstance(content, dict) and set(content) <= set(map(str, CAPABILITIES)):
        groups = {int(number): records for number, records in content.items()}
    elif number := int(named[-1]) if named else given:
        groups = {number: content}
    else:
        raise InputError(f"Say with --capability which capability {path} is for.")
    for number, records in groups.items():
        if not isinstance(records, list):
            raise InputError(f"{path} does not hold a list of tasks. Move it away.")
        if given in (None, number):
            yield number, records


def _dialogue(record: Any, place: str) -> Dialogue:
    match record:
        case {"output": turns} | {"dialogue": {"turns": turns}}:
            try:
                return Dialogue(**record | {"turns": turns, "is_truth": "output" in record})
            except ValidationError as error:
                raise InputError(f"{place}: {first_problem(error)}.") from None
    raise InputError(f"{place} has neither an `output` nor a `dialogue` with `turns`.")


def _merged(earlier: Dialogue, later: Dialogue) -> Dialogue:
    """The ground truth has the answers, and often only the input has the policy."""
    best = earlier if earlier.is_truth and not later.is_truth else later
    policy = later.additional_instructions or earlier.additional_instructions
    return best.model_copy(update={"additional_instructions": policy})
