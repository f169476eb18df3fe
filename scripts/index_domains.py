"""Renews what lists the recipes in domains/: the indexes and the ignore files.

Given the names of some domains, it builds only those, and keeps the entries of the others.
"""

import json
import sys
import tempfile
from pathlib import Path

from mockiverse.core.processes import in_processes
from mockiverse.core.settings import Settings
from mockiverse.domains.built_in import INDEX, built_in_index, recipe_digest, write_indexed
from mockiverse.domains.file import DomainFile
from mockiverse.tools.catalogues import Catalogues
from mockiverse.tools.dashboard.generated import choice_to_index
from mockiverse.tools.search_index import make_entry, make_schemas, store_entry, store_schemas

ROOT = Path(__file__).resolve().parents[1]
IGNORED = "# Only the built-in domains are shipped. scripts/index_domains.py writes the rest.\n"


def entry(recipe):
    with tempfile.TemporaryDirectory() as folder:
        for part in ("domains", "documents"):
            Path(folder, part).symlink_to(ROOT / part)
        catalogue = Catalogues(Settings(home=Path(folder))).get(recipe.stem)
        choice = choice_to_index(catalogue.domain, catalogue.reserved())
        write_indexed(f"{recipe.stem}.queries", choice)
        summary = catalogue.summary()
        store_entry(recipe.stem, make_entry(catalogue))
        store_schemas(recipe.stem, make_schemas(catalogue))
    return {"recipe": recipe_digest(recipe), "summary": summary}


def renew_ignore_files(names):
    """Keeps the domains that a user adds to a checkout out of git, wheels and images."""
    lines = ["/domains/*", "/documents/*", "!/domains/index.json", "!/domains/search"]
    lines += [line for name in names for line in (f"!/domains/{name}.yaml", f"!/documents/{name}")]
    for path in (ROOT / ".gitignore", ROOT / ".dockerignore"):
        own = path.read_text("utf-8").partition(IGNORED)[0]
        path.write_text(own + IGNORED + "\n".join(lines) + "\n", "utf-8")


def main(names):
    recipes = [ROOT / f"domains/{name}.yaml" for name in names] or ROOT.glob("domains/*.yaml")
    # A checkout is also a home, so it may hold domains that were only added to it.
    recipes = [path for path in recipes if DomainFile.read(path).spec.has_recipe]
    made = dict(zip((path.stem for path in recipes), in_processes(entry, recipes), strict=True))
    index = dict(sorted((built_in_index() | made if names else made).items()))
    lines = (f"  {json.dumps(name)}: {json.dumps(made)}" for name, made in index.items())
    INDEX.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    renew_ignore_files(index)


if __name__ == "__main__":
    main(sys.argv[1:])
