"""Takes in the chunks that VAKRA's retrievers search, from ChromaDB's folder or JSON files."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import groupby
from pathlib import Path

from mockiverse.core.errors import InputError
from mockiverse.core.files import staged
from mockiverse.core.home import Home
from mockiverse.core.sqlite import connect
from mockiverse.core.values import JsonObject, to_json
from mockiverse.integrations.vakra.files import read_json
from mockiverse.integrations.vakra.index import chunks_path

ChunkReader = Callable[[], Iterator[JsonObject]]

_CHROMA_TEXT = "chroma:document"
_CHROMA_CHUNKS = """
    SELECT e.embedding_id, m.key, m.bool_value, coalesce(m.string_value, m.int_value, m.float_value)
    FROM collections AS c
    JOIN segments AS s ON s.collection = c.id
    JOIN embeddings AS e ON e.segment_id = s.id
    JOIN embedding_metadata AS m ON m.id = e.id
    WHERE c.name = ? ORDER BY e.id, m.key"""


def find_chunks(folder: Path) -> dict[str, ChunkReader]:
    """The means to read each domain's chunks."""
    chroma = folder if folder.is_file() else folder / "chroma.sqlite3"
    if chroma.is_file():
        names = [name for (name,) in _select(chroma, "SELECT name FROM collections ORDER BY name")]
        return {name: partial(_from_chroma, chroma, name) for name in names}
    files = sorted(folder.glob("[!.]*_docs.json"))
    if not files:
        raise InputError(
            f"{folder} has neither a chroma.sqlite3 nor files named DOMAIN_docs.json. Give "
            "VAKRA's data/indexed_documents as --documents."
        )
    return {path.name.removesuffix("_docs.json"): partial(_from_json, path) for path in files}


def write_chunks(home: Home, domain: str, chunks: ChunkReader) -> int:
    """Each is a document of ours, whose id is the chunk's."""
    count = 0
    with staged(chunks_path(home, domain)) as draft, draft.open("wb") as file:
        for chunk in chunks():
            file.write(to_json(chunk) + b"\n")
            count += 1
    return count


def _select(path: Path, sql: str, *values: str) -> Iterator[tuple[str, ...]]:
    try:
        with closing(connect(path, frozen=False)) as connection:
            yield from connection.execute(sql, values)
    except sqlite3.Error as error:
        raise InputError(f"{path} cannot be read as ChromaDB's file: {error}.") from None


def _from_chroma(path: Path, domain: str) -> Iterator[JsonObject]:
    for chunk, rows in groupby(_select(path, _CHROMA_CHUNKS, domain), key=lambda row: row[0]):
        metadata = {key: value if flag is None else bool(flag) for _, key, flag, value in rows}
        yield {"_id": chunk, "text": metadata.pop(_CHROMA_TEXT, ""), "metadata": metadata}


def _from_json(path: Path) -> Iterator[JsonObject]:
    chunks = read_json(path)
    if not isinstance(chunks, list):
        raise InputError(f"{path} does not hold a list of chunks. Move it away.")
    for position, chunk in enumerate(chunks):
        match chunk:
            case {"id": document, "text": str(text)} | {"doc_id": document, "text": str(text)}:
                metadata = {"doc_id": document, "from_clapnq": chunk.get("from_clapnq", False)}
                yield {"_id": f"{document}_{position}", "text": text, "metadata": metadata}
            case _:
                raise InputError(
                    f'{path}, item {position + 1}: a chunk is {{"id": ..., "text": ...}}.'
                )
