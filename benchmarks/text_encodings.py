"""How often short files in a legacy encoding are read right, refused as ambiguous, or misread.

Usage: python -m benchmarks.text_encodings [SEED]
"""

import sys
from collections import Counter
from collections.abc import Iterator

from faker import Faker

from mockiverse.core.text_files import AmbiguousEncodingError, Decoding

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
ROW_COUNTS = (1, 2, 3, 5, 10, 30, 100)
FILES_OF_EACH_SIZE = 5


def rows(faker: Faker, encoding: str) -> Iterator[str]:
    """Names and cities, which are harder than prose. Only rows that are not ASCII count."""
    while True:
        row = f"{faker.name()},{faker.city()},{faker.random_int()}\n"
        if not row.isascii() and row.encode(encoding, "replace").decode(encoding) == row:
            yield row


def outcome(text: str, encoding: str) -> str:
    data = text.encode(encoding)
    try:
        return "right" if Decoding("it", data).decode(data) == text else "misread"
    except AmbiguousEncodingError:
        return "refused"


def main(seed: int) -> None:
    print("| Encoding | Right | Refused | Misread |\n|---|--:|--:|--:|")
    for encoding, locales in LOCALES.items():
        counts: Counter[str] = Counter()
        for locale in locales:
            faker = Faker(locale)
            faker.seed_instance(seed)
            made = rows(faker, encoding)
            for count in ROW_COUNTS * FILES_OF_EACH_SIZE:
                counts[outcome("".join(next(made) for _ in range(count)), encoding)] += 1
        print(f"| {encoding} | {counts['right']} | {counts['refused']} | {counts['misread']} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 0)
