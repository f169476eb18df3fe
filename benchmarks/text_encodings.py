"""How often short files in a legacy encoding are misread, by us and by other calls of chardet.

Usage: python -m benchmarks.text_encodings [SEED]
"""

import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import chardet
from faker import Faker

from mockiverse.core.text_files import ENCODINGS, TextFile, sample_of

OTHER_CALLS = {
    "With £ in the sample": {"include_encodings": ENCODINGS},
    "Web encodings": {"encoding_era": chardet.EncodingEra.MODERN_WEB},
    "All encodings": {},
}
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
    "MacRoman": ["de_DE"],
}
ROW_COUNTS = (1, 2, 3, 5, 10, 30, 100) * 5
ENGLISH_ROWS = {
    "English with £": "{word},{city},£{number}.50\n",
    "English with €": "{word},{city},€{number}\n",
    "English with é": "Café {word},{city},{number}\n",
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


def guesses(path: Path) -> Iterator[str]:
    yield TextFile(path).decoding.encoding
    for arguments in OTHER_CALLS.values():
        found = chardet.detect(sample_of(path), prefer_superset=True, **arguments)
        yield found["encoding"] or "ascii"


def main(seed: int, path: Path) -> None:
    columns = ["Misread", *OTHER_CALLS]
    print(f"| Text | Files | {' | '.join(columns)} |\n|---|--:|{'--:|' * len(columns)}")
    for label, encoding, sources in kinds_of_file(seed):
        misread: Counter[str] = Counter()
        for rows in sources:
            for count in ROW_COUNTS:
                text = "name,city,number\n" + "".join(next(rows) for _ in range(count))
                data = text.encode(encoding)
                path.write_bytes(data)
                for column, guess in zip(columns, guesses(path), strict=True):
                    misread[column] += data.decode(guess, "replace") != text
        counts = " | ".join(str(misread[column]) for column in columns)
        print(f"| {label} | {len(sources) * len(ROW_COUNTS)} | {counts} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(int(sys.argv[1]) if sys.argv[1:] else 0, Path(folder, "rows.csv"))
