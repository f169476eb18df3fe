"""Recognises a column of random tokens, in hex, base 32, base 36 or base 64."""

import re
from collections.abc import Sequence

from mockiverse.core.names import words
from mockiverse.domains.secrets.names import Candidate

# A prefix may say what it is, as in `key-3f9a…`. A short one such as `cus_Nf3rFe…` is an id.
_TOKEN = re.compile(
    r"(?:[a-z]{2,10}[_:.-]){1,2}([\w+/-]{32,})=*|(?![a-z]{2,10}_)([\w+/-]{16,})=*", re.ASCII
)
# A uuid, a MongoDB ObjectId and a ULID are random, but they only identify a row.
_ROW_ID = re.compile(r"(?i)(.*[_:-])?(\w{8}(-\w{4}){3}-\w{12}|[\da-f]{24}|0[0-7][\da-z]{24})")
_RUN = re.compile(r"[A-Z]+|[a-z]+|\d+")
_GIT_HASH = re.compile(r"[\da-f]{40}")
# Random values that are no secret are nearly always named as what they are.
_PUBLIC_NAME = re.compile(
    r"\b(\w*id|ids|by|ref|reference|url|uri|path|slug|\w*name|title|key|cursor|public|pub"
    r"|\w*(sum|hash)|etag|digest|sha\d*|md5|crc\d*|fingerprint|thumbprint"
    r"|commit|rev|revision|version|tree|trace|span|tx|txn|transaction|block|address|wallet"
    r"|file|image|avatar|photo|picture|icon|logo|thumbnail|sku|serial|vin|tracking)\b"
)
_ABOUT_GIT = re.compile(
    r"\b(git|commits?|push\w*|branch\w*|repo\w*|builds?|deploy\w*|pull|merge)\b"
)
# Runs of one kind of character, per character. Random base 32 has about 0.33, and base 64 has 0.63.
# Words have fewer, even in camel case.
_LEAST_RUNS_IN_ONE_CASE = 0.27
_LEAST_RUNS_IN_MIXED_CASE = 0.45


def holds_random_tokens(column: Candidate, sample: Sequence[str]) -> bool:
    """Whether most values are random text, and nothing shows them to be ids or checksums."""
    if column.is_key or _PUBLIC_NAME.search(" ".join(words(column.name))):
        return False
    matches = (_TOKEN.fullmatch(value) for value in sample if not _ROW_ID.fullmatch(value))
    tokens = [match[1] or match[2] for match in matches if match]
    if len(tokens) <= 0.6 * len(sample) or _are_commits(column, tokens):
        return False
    text = "".join(tokens)
    if text in (text.lower(), text.upper()):
        # Separators between words and numbers make many runs too, as in `eu-west-1a-node-07`.
        is_unbroken = sum(map(str.isalnum, tokens)) > 0.6 * len(tokens)
        return is_unbroken and len(_RUN.findall(text)) >= _LEAST_RUNS_IN_ONE_CASE * len(text)
    return len(_RUN.findall(text)) >= _LEAST_RUNS_IN_MIXED_CASE * len(text)


def _are_commits(column: Candidate, tokens: list[str]) -> bool:
    """Such as `head` and `base` in a table of pull requests."""
    around = " ".join(words(" ".join([column.table, *column.siblings])))
    return all(map(_GIT_HASH.fullmatch, tokens)) and bool(_ABOUT_GIT.search(around))
