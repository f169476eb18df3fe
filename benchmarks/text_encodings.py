"""How often short files in a legacy encoding are misread, or refused as ambiguous.

Usage: python -m benchmarks.text_encodings [SEED...]
"""

import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, islice, product
from pathlib import Path

from faker import Faker

from mockiverse.core.errors import InputError
from mockiverse.core.text_files import TextFile

LOCALES = {
    "Windows-1252": ["de_DE", "fr_FR", "es_ES", "pt_BR", "sv_SE", "it_IT", "da_DK"],
    "Windows-1250": ["pl_PL", "cs_CZ", "hu_HU"],
    "ISO-8859-2": ["pl_PL", "cs_CZ"],
    "Windows-1251": ["ru_RU", "uk_UA"],
    "Windows-1253": ["el_GR"],
    "Windows-1254": ["tr_TR"],
    "Windows-1257": ["lt_LT"],
    "CP932": ["ja_JP"],
    "EUC-JP": ["ja_JP"],
    "GBK": ["zh_CN"],
    "CP949": ["ko_KR"],
    "Big5": ["zh_TW"],
    "MacRoman": ["de_DE", "fr_FR", "es_ES"],
}
ROW_COUNTS = (1, 2, 3, 5, 10, 30, 100) * 5
ENGLISH_ROWS = {
    "English with £": "{word},{city},£{number}.50\n",
    "English with €": "{word},{city},€{number}\n",
    "English with é": "Café {word},{city},{number}\n",
    "English with an apostrophe": "{word}\u2019s,{city},{number}\n",
    "English with quotes": "\u201c{word}\u201d,{city},{number}\n",
    "English with a dash": "{word} \u2013 {city},{city},{number}\n",
    "English with °": "{word},{city},{number}°C\n",
    "English with ®": "{word}®,{city},{number}\n",
}


def names(faker: Faker, encoding: str) -> Iterator[str]:
    """Names and cities, which are harder than prose. Only rows that are not ASCII count."""
    while True:
        row = f"{faker.name()},{faker.city()},{faker.random_int()}\n"
        if not row.isascii() and row.encode(encoding, "replace").decode(encoding) == row:
            yield row


def english(faker: Faker, row: str) -> Iterator[str]:
    while True:
        yield row.format(word=faker.word().title(), city=faker.city(), number=faker.random_int())


def kinds_of_file(seed: int) -> Iterator[tuple[str, str, list[Iterator[str]]]]:
    """Each kind's label and encoding, and its sources of rows."""

    def seeded(locale: str) -> Faker:
        faker = Faker(locale)
        faker.seed_instance(seed)
        return faker

    for label, row in ENGLISH_ROWS.items():
        yield label, "Windows-1252", [english(seeded("en_GB"), row)]
    for encoding, locales in LOCALES.items():
        yield encoding, encoding, [names(seeded(locale), encoding) for locale in locales]


def outcome(path: Path, text: str) -> str:
    try:
        return "right" if TextFile(path).read() == text else "misread"
    except InputError:
        return "refused"


def main(seeds: list[int], path: Path) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for label, encoding, sources in chain.from_iterable(map(kinds_of_file, seeds)):
        for rows, count in product(sources, ROW_COUNTS):
            text = "name,city,number\n" + "".join(islice(rows, count))
            path.write_bytes(text.encode(encoding))
            counts[label][outcome(path, text)] += 1
    print("| Text | Files | Misread | Refused |\n|---|--:|--:|--:|")
    for label, found in counts.items():
        print(f"| {label} | {found.total()} | {found['misread']} | {found['refused']} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main([*map(int, sys.argv[1:])] or [0], Path(folder, "rows.csv"))
