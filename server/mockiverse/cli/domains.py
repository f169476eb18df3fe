"""`remove`, `build` and `domains`."""

import math
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from mockiverse.cli.options import DEFAULT, HomeOption, JsonOption, RetrieverOption
from mockiverse.cli.output import (
    each_in_parallel,
    print_json,
    print_table,
    progress,
    subject,
)
from mockiverse.core.errors import InputError
from mockiverse.core.settings import Settings

if TYPE_CHECKING:
    from mockiverse.core.values import JsonObject


def remove(name: str, as_json: JsonOption = False, home: HomeOption = None) -> None:
    """Delete an added domain, with its documents. Its traces and tasks stay."""
    from mockiverse.core.home import Home
    from mockiverse.importers.remove import remove_domain

    remove_domain(Home.locate(home), name)
    if as_json:
        print_json({"removed": name})
    else:
        print(f"Removed {name}.")


def build(
    names: Annotated[
        list[str] | None, Argument(metavar="DOMAIN", help="The default is all.")
    ] = None,
    seed: Annotated[
        int | None, Option(help="Rebuild with other rows, under the same tool names.")
    ] = None,
    scale: Annotated[
        float | None, Option(help="Rebuild with this many times as many rows.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Rebuild, as after editing a recipe.")] = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
    retriever: RetrieverOption = DEFAULT.retriever,
) -> None:
    """Build domains now, instead of on first use.

    This builds their databases, tools and search indexes, one domain for each core, up to eight. It
    is safe to interrupt, since each file appears whole or not at all.

    A rebuild does not keep an earlier --seed or --scale. Tasks that were made from other rows
    become stale.
    """
    from mockiverse.tools.catalogues import Catalogues

    if scale is not None and not 0 < scale < math.inf:
        raise InputError("--scale must be a number above 0, such as 0.5 or 10.")
    again = force or seed is not None or scale is not None
    catalogues = Catalogues(Settings(home=home, retriever=retriever))
    for name in names or ():
        if not catalogues.get(name).domain.file.spec.has_recipe and again:
            raise InputError(f"{name} has no recipe, so it cannot be built again.")
    chosen = list(dict.fromkeys(names or catalogues.registry.names()))
    work = partial(_build, catalogues.settings, seed, scale or 1, again)
    report = list(each_in_parallel(f"Building {subject(chosen)}", work, chosen))
    if as_json:
        print_json(report)
        return
    rows = [[r["name"], r["rows"], "built" if r["built"] else "already there"] for r in report]
    print_table(["Domain", "Rows", "Database"], rows)


def _build(
    settings: Settings, seed: int | None, scale: float, again: bool, name: str
) -> "JsonObject":
    from mockiverse.tools.catalogues import Catalogues

    catalogue = Catalogues(settings).get(name)
    domain = catalogue.domain
    built = domain.file.spec.has_recipe and domain.build(seed, scale, again=again)
    if catalogue.library.exists:
        catalogue.library.index()
    catalogue.content()
    catalogue.tools()
    return {"name": name, "built": built, "rows": domain.count_rows()}


def domains(
    describe: Annotated[
        bool, Option("--describe", help="Say what each domain holds, instead of counting.")
    ] = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """List the domains, with their sizes.

    The last three columns count the tools in each set. No built-in domain is built for this.
    """
    from mockiverse.tools.catalogues import Catalogues
    from mockiverse.tools.summaries import for_each_domain, overview, summary

    catalogues, found = Catalogues(Settings(home=home)), []
    with progress("Reading the domains", is_often_quick=True) as report:
        for domain in for_each_domain(catalogues, overview if describe else summary):
            found.append(domain)
            report(f"Reading the domains: {len(found):,} done")
    if as_json:
        print_json(found)
        return
    if describe:
        rows = ([d["name"], d["topic"], d["description"]] for d in found)
        print_table(["Domain", "Topic", "What it holds"], rows)
        return
    sizes = ("name", "topic", "tables", "rows", "documents")
    print_table(
        ["Domain", "Topic", "Tables", "Rows", "Documents", "Dashboard", "SLOT", "SEL"],
        (
            [*(d[key] for key in sizes), *(d["tools"][key] for key in ("dashboard", "slot", "sel"))]
            for d in found
        ),
    )
