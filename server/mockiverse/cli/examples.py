"""`examples`."""

import shutil
from pathlib import Path
from typing import Annotated

from typer import Argument

from mockiverse.cli.options import JsonOption
from mockiverse.cli.output import print_json, printable
from mockiverse.core.names import counted


def examples(
    folder: Annotated[Path, Argument(help="Where to put them.")] = Path("examples"),
    as_json: JsonOption = False,
) -> None:
    """Copy the example files that the guides use.

    A file that is already there is left as it is.
    """
    from mockiverse.core.home import Home

    source, copied = Home.built_in().root / "examples", []
    for path in sorted(source.rglob("*")):
        target = folder / path.relative_to(source)
        if path.is_file() and path.suffix != ".pyc" and not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
            copied.append(str(target))
    if as_json:
        print_json({"copied": copied})
    else:
        print(f"The examples are in {printable(folder)}: {counted(len(copied), 'new file')}.")
