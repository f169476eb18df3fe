"""Recognises the results that can be shown as more than their JSON."""

from mockiverse.core.values import JsonObject


def is_in_our_shape(result: object) -> bool:
    """A route of VAKRA's may use the same keys as our tools for anything."""
    match result:
        case (
            {"error": {"message": str()}}
            | {"handle": str(), "key_details": list()}
            | {"rows": [] | [dict(), *_]}
            | {"results": [] | [{"text": str(), "metadata": {"doc_id": _}}, *_]}
            | {"values": list()}
            | {"value": _}
        ):
            return True
    return False


def table_in(result: JsonObject) -> JsonObject | None:
    """The columns and rows of a result that has them."""
    if details := result.get("key_details"):
        columns = (column["first_3_values"] for column in details)
        return {"names": [c["name"] for c in details], "rows": list(zip(*columns, strict=False))}
    rows = result.get("rows")
    return {"names": list(rows[0]), "rows": [list(row.values()) for row in rows]} if rows else None
