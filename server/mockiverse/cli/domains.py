"""`add`, `remove`, `build` and `domains`."""

import math
import signal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from mockiverse.cli.options import HomeOption, JsonOption
from mockiverse.cli.output import (
    command_line,
    counted,
    print_json,
    print_table,
    printable,
    progress,
)
from mockiverse.core.errors import InputError
from mockiverse.core.settings import Settings

if TYPE_CHECKING:
    from mockiverse.core.values import JsonObject
    from mockiverse.tools.catalogue import Catalogue


def add(
    name: Annotated[str, Argument(help="The new domain's name.")],
    source: Annotated[Path, Argument(help="A SQLite file. It is copied, and never changed.")],
    documents: Annotated[
        Path | None, Option(help="A folder of Markdown or text files, or a BEIR-style JSONL file.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace a domain that was added.")] = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Make a domain of your own database."""
    from mockiverse.authoring.add import add_domain
    from mockiverse.tools.catalogue import Catalogues

    # So that being terminated, like being interrupted, takes back what was begun.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    catalogues = Catalogues(Settings(home=home))
    with progress(f"Copying and profiling {printable(source.name)}"):
        notes = add_domain(catalogues.home, name, source, documents, force=force)
        made = catalogues.get(name).summary()
    if as_json:
        print_json(made | {"notes": notes})
        return
    sizes = ", ".join(counted(made[noun + "s"], noun) for noun in ("table", "row", "document"))
    tools = ", ".join(f"{count:,} {toolset}" for toolset, count in made["tools"].items())
    print(f"Added {name}: {sizes}.\nTools: {tools}.")
    for note in notes:
        print(f"Note: {printable(note)}")
    print(f"Its tools follow from the guesses in {catalogues.home.domain_file(name)}")
    print(f"Next: {command_line('serve', home=home)}")


def remove(name: str, as_json: JsonOption = False, home: HomeOption = None) -> None:
    """Delete an added domain, with its documents. Its traces and tasks stay."""
    from mockiverse.authoring.add import remove_domain
    from mockiverse.core.home import Home

    remove_domain(Home.locate(home), name)
    if as_json:
        print_json({"removed": name})
    else:
        print(f"Removed {name}.")


def build(
    names: Annotated[
        list[str] | None, Argument(metavar="[DOMAIN]...", help="The default is all.")
    ] = None,
    seed: Annotated[int | None, Option(help="Build again, with other rows.")] = None,
    scale: Annotated[float | None, Option(help="Build again, this many times as large.")] = None,
    force: Annotated[
        bool, Option("--force", help="Build again, as after editing a recipe.")
    ] = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Build the databases and search indexes that would otherwise be built on first use."""
    from mockiverse.tools.catalogue import Catalogues

    if scale is not None and not 0 < scale < math.inf:
        raise InputError("--scale must be a number above 0, such as 0.5 or 10.")
    again = force or seed is not None or scale is not None
    catalogues = Catalogues(Settings(home=home))
    chosen = [catalogues.get(name) for name in names or catalogues.registry.names()]
    for catalogue in chosen:
        if again and names and not catalogue.domain.file.spec.has_recipe:
            raise InputError(f"{catalogue.domain.name} has no recipe, so it cannot be built again.")
    report = []
    for catalogue in chosen:
        domain = catalogue.domain
        with progress(f"Building {domain.name}"):
            built = domain.file.spec.has_recipe and domain.build(seed, scale or 1, again=again)
            if catalogue.library.exists:
                catalogue.library.index()
        report.append({"name": domain.name, "built": built, "rows": domain.count_rows()})
    if as_json:
        print_json(report)
        return
    rows = [[r["name"], r["rows"], "built" if r["built"] else "already there"] for r in report]
    print_table(["Domain", "Rows", "Database"], rows)


def domains(as_json: JsonOption = False, home: HomeOption = None) -> None:
    """List the domains, with their counts of tables, rows, documents and tools."""
    from mockiverse.runs.root import for_each_domain
    from mockiverse.tools.catalogue import Catalogues

    found = list(for_each_domain(Catalogues(Settings(home=home)), _summary))
    if as_json:
        print_json(found)
        return
    sizes = ("name", "topic", "tables", "rows", "documents")
    print_table(
        ["Domain", "Topic", "Tables", "Rows", "Documents", "Dashboard", "SLOT", "SEL"],
        (
            [*(d[key] for key in sizes), *(d["tools"][key] for key in ("dashboard", "slot", "sel"))]
            for d in found
        ),
    )


def _summary(catalogue: "Catalogue") -> "JsonObject":
    if not catalogue.domain.database_path.exists():
        with progress(f"Building {catalogue.domain.name}"):
            catalogue.domain.database()
    return catalogue.summary()
