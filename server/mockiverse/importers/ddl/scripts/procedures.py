"""SQL Server's system procedures that change tables."""

from mockiverse.importers.ddl.scripts.catalogue import ScriptCatalogue
from mockiverse.importers.ddl.scripts.cursor import Name, NoEffectError, UnfollowedError, name_parts
from mockiverse.importers.ddl.scripts.ddl import Ddl
from mockiverse.importers.ddl.scripts.tokens import Token, split

_RENAME = ("objname", "newname", "objtype")
_PROPERTY = ("name", "value", *(f"level{n}{part}" for n in range(3) for part in ("type", "name")))


def rename(arguments: list[Token], catalogue: ScriptCatalogue, ddl: Ddl) -> bool:
    """`sp_rename`. Returns whether it changed a table or a column."""
    given = _bound(arguments, _RENAME)
    parts, new = name_parts(given.get("objname", "")), given.get("newname")
    kind = given.get("objtype", "").upper()
    if not (parts and new):
        raise UnfollowedError
    name, owner = Name.from_text(given["objname"]), Name.from_parts(parts[:-1])
    table = catalogue.tables.find(owner)
    if kind == "USERDATATYPE":
        holder = catalogue.types.get(name)
        catalogue.types.rename(holder, Name(holder.name.schema, new))
    elif kind in ("", "OBJECT") and (found := catalogue.tables.find(name)) and not table:
        ddl.alterations.rename_table(found, Name("", new))
    elif kind == "COLUMN" or (not kind and table and name.name.lower() in table.columns):
        ddl.alterations.rename_column(catalogue.tables.get(owner), name.name, new)
    elif holders := catalogue.holders_of(name.name):
        holder = table if table and table in holders else holders[0]
        ddl.alterations.rename_constraint(holder, name.name, new)
        return False
    elif catalogue.is_other(name.name):
        for names in catalogue.others.values():
            if names.pop(name.name.lower(), None):
                names[new.lower()] = new
        return False
    else:
        raise NoEffectError(f"there is no {name.name}")
    return True


def describe(arguments: list[Token], ddl: Ddl) -> None:
    """`sp_addextendedproperty`, which is how a table or a column gets a comment."""
    given = _bound(arguments, _PROPERTY)
    kinds = [given.get(f"level{n}type", "").upper() for n in (1, 2)]
    if given.get("name") == "MS_Description" and kinds in (["TABLE", ""], ["TABLE", "COLUMN"]):
        table = Name(given.get("level0name", ""), given.get("level1name", ""))
        ddl.describe(table, given.get("level2name"), given.get("value", ""))


def _bound(arguments: list[Token], parameters: tuple[str, ...]) -> dict[str, str]:
    given = {}
    for parameter, tokens in zip(parameters, split(arguments), strict=False):
        if len(tokens) == 3 and tokens[1].word == "=":
            parameter, tokens = tokens[0].name.lower().lstrip("@"), tokens[2:]
        if len(tokens) != 1 or tokens[0].word.startswith("@"):
            raise UnfollowedError("its arguments are worked out as it runs")
        if tokens[0].word != "NULL":
            given[parameter] = tokens[0].name
    return given
