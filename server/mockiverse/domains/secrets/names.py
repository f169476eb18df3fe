"""Recognises a secret by its name. Where a name has other meanings, the values must fit too."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mockiverse.core.english import noun_of
from mockiverse.core.names import words

PASSWORDS = "passwords"
KEYS = "keys or tokens"
HASHES = "hashes"
PINS = "PINs"
CARDS = "card numbers"
ACCOUNTS = "account numbers"
NATIONAL_IDS = "national ids"
ENCRYPTED = "encrypted values"


@dataclass(frozen=True)
class Candidate:
    """A column, or a named setting inside one."""

    name: str
    values: Sequence[str] = ()
    """Distinct values, with none empty. Without any, the name alone decides."""
    table: str = "setting"
    siblings: Collection[str] = ()
    is_text: bool = True
    is_key: bool = False
    """Whether it is its table's key, or refers to one."""
    is_blob: bool = False

    @property
    def sample(self) -> Sequence[str]:
        """Up to 200 of the values, evenly spread."""
        return self.values[:: len(self.values) // 200 + 1]


class _Rule(NamedTuple):
    kind: str
    name: str
    """A pattern for whole words of the name. Each space in it is optional."""
    values: str | None = None
    """A pattern that most values fit, if the name has harmless meanings too."""
    unless: str | None = None
    """Words in the name that show a harmless meaning."""
    needs_values: bool = False
    """Whether the name says too little where there are no values to look at."""
    unless_key: bool = False
    """Whether it is harmless as a key of rows, as hash keys in a data warehouse are."""
    sure_beside: str | None = None
    """Words in the table's name or its other columns' that leave no doubt, whatever the values."""
    within: str | None = None
    """Words, one of which the table's name must have."""


_NUMBER = "( (number|num|nbr|no|nr))"
_OPAQUE = r"(?=.*\d)(?=.*[A-Za-z])\S{8,}|(?=(.*[a-z][A-Z]){2})\S{8,}|\S{20,}"
_RANDOM = r"(?=(.*\d){2})(?=.*[A-Za-z])[\w+/=-]{16,}"
_ENDS_IN_A_TOKEN = r"https?://\S+[/=](?=[\w-]*[a-z])(?=[\w-]*[A-Z\d])[\w-]{10,}/?"
_ENCRYPTED = rf"(?!\w{{8}}(-\w{{4}}){{3}}-){_RANDOM}"  # a uuid refers to a row
_CARD = rf"\d([ -]?\d){{11,18}}|{_ENCRYPTED}"
_PERSONAL_NUMBER = rf"(?=(\D*\d){{4}})(?!\d{{1,6}}$)[\w ./+-]{{7,30}}|{_ENCRYPTED}"
_CONTENT = (
    "file|content|commit|git|tx|txn|transaction|block|row|record|image|geo|blob|body|data|query|"
    "schema|config|build|asset|document|attachment|revision|version|parent|tree|source|url|info"
)
# What the holder of a random value may do with it, usually by following a link in an email.
_GRANTS = (
    "reset|recovery|forgot|login|magic|unlock|activation|confirm|confirmation|verify|verification"
    "|invite|invitation|unsubscribe|share|download|auth|authorization"
)
_ABOUT_ACCESS = (
    r"token|credential|secret|password|[th]?otp|mfa|2 ?fa|two factor|one time|oauth|oidc"
    rf"|({_GRANTS}|registration) (code|request|flow)"
)
_NOT_FOR_PAYING = "loyalty|library|member|membership|reward|badge|sim|trading|time|job"

_RULES = [
    _Rule(
        PASSWORDS, r"\w*pass (word|wd|wort|phrase|code|hash)s?\w*|\w*(pwd|pswd)\w*|pw(hash)?|psw"
    ),
    _Rule(
        PASSWORDS, r"contrase[nñ]a|senha|mot de passe|kennwort|wachtwoord|has[lł]o|пароль|\w*密码"
    ),
    _Rule(
        PASSWORDS, "(security|sec|secret|challenge) (answers?|word)|(seed|mnemonic|recovery) phrase"
    ),
    _Rule(PASSWORDS, "(recovery|backup|scratch) codes?|[th]?otp|(2fa|mfa|two factor) (code|seed)"),
    _Rule(
        PASSWORDS,
        "(m|db|smtp|ftp|ldap|user|admin)?pass|mdp|clave",
        r"(?!.* )(?=.*[\d\W])(?=.*[A-Za-z]).{6,}|[a-z]{7,}",
        "boarding|season|day",
    ),
    _Rule(
        PASSWORDS,
        "(verification|activation|reset|unlock|login|access|door|alarm|invite|invitation) code",
        r"\S{4,}",
    ),
    _Rule(PASSWORDS, "snmp community( string)?|community string"),
    _Rule(PASSWORDS, "mothers?( s)? maiden name"),
    _Rule(PASSWORDS, "mnemonic", r"(\w+ ){11,}.*"),
    _Rule(KEYS, r"\w*(api|secret|private|priv|signing|encryption|auth|hmac|recovery) keys?"),
    _Rule(KEYS, r"\w*(access|refresh|auth|api|bearer|reset|session|csrf|remember) token"),
    _Rule(KEYS, "(client|app|api|consumer|shared|webhook|signing|jwt|totp|otp|mfa|2fa) secret"),
    _Rule(KEYS, "(access|licen[cs]e|activation|master|session|ssh|pass|shared|wifi) key", _OPAQUE),
    _Rule(KEYS, "(api|app) (code|key)", _RANDOM),
    _Rule(
        KEYS, f"(script|deploy|developer|server|webhook|{_GRANTS}) key", _OPAQUE, unless_key=True
    ),
    _Rule(KEYS, f"({_GRANTS}) (uuid|guid|code|nonce|hash|link)", _RANDOM, needs_values=True),
    _Rule(
        KEYS,
        "code|hmac|signature|seed|hash",
        rf"\d{{6,8}}|{_OPAQUE}",
        f"country|currency|language|postal|zip|error|status|reason|{_CONTENT}",
        within=_ABOUT_ACCESS,
    ),
    _Rule(KEYS, "(web)?hook( url| link)?|api (url|link)", _ENDS_IN_A_TOKEN, needs_values=True),
    _Rule(KEYS, "auth|jwt|bearer|security stamp|[cx]srf", _RANDOM, needs_values=True),
    _Rule(KEYS, "verifier", _RANDOM, needs_values=True, unless_key=True),
    _Rule(KEYS, r"\w*token|credentials?|psk|cookie|authorization( header)?", _OPAQUE, "page"),
    _Rule(KEYS, r"\w*secrets?", r"\S{6,}"),
    _Rule(
        KEYS,
        "session( id)?",
        r"(?=.*\d)[A-Za-z0-9_:]{24,}",
        "event|view|visit|click",
        needs_values=True,
    ),
    _Rule(
        KEYS,
        "key",
        _RANDOM,
        f"idempotency|cache|s3|object|storage|public|pub|partition|sort|dedupe?|{_CONTENT}",
        needs_values=True,
        unless_key=True,
    ),
    _Rule(
        HASHES,
        "hash|digest",
        r"(?=.*\d)[\w+/=$.:-]{16,}",
        _CONTENT,
        needs_values=True,
        unless_key=True,
    ),
    _Rule(HASHES, "salt", r"(?![\d.]+ ?m?g?$)(?=.*[\d\W])\S{4,}|\S{16,}"),
    _Rule(PINS, rf"m?pin( code| block)?{_NUMBER}?|puk", rf"\d{{3,8}}|{_RANDOM}"),
    _Rule(
        CARDS,
        r"cvv|cvc|ccv|csc|card (security|verification) (code|value)|security code",
        r"\d{2,4}",
    ),
    _Rule(
        CARDS,
        rf"(credit|debit|payment|bank|gift) card{_NUMBER}?|(card|cc){_NUMBER}|ccn",
        _CARD,
        _NOT_FOR_PAYING,
    ),
    _Rule(
        CARDS, rf"card|cc|pan{_NUMBER}?", r"\d([ -]?\d){12,18}", _NOT_FOR_PAYING, needs_values=True
    ),
    _Rule(
        ACCOUNTS,
        rf"[ib]ban|rib|clabe|bank (account|acct|acc){_NUMBER}?"
        "|kontonummer|numero de (cuenta|compte)",
        _PERSONAL_NUMBER,
    ),
    _Rule(ACCOUNTS, rf"(routing|aba){_NUMBER}?|sort code", r"\d([ -]?\d){5,8}"),
    _Rule(
        ACCOUNTS,
        rf"(account|acct|acc){_NUMBER}?",
        r"\d([ -]?\d){6,}|[A-Z]{2,4}\d{10,}",
        "gl|ledger|chart",
        needs_values=True,
        unless_key=True,
    ),
    _Rule(
        ACCOUNTS,
        rf"(account|acct|acc){_NUMBER}",
        r"\d([ -]?\d){6,}",
        "gl|ledger|chart",
        needs_values=True,
        sure_beside="bank|routing|iban|bic|swift|sort code|bsb|ifsc|payee|beneficiary",
    ),
    _Rule(
        NATIONAL_IDS,
        r"((?!issn)\w?ssn|social (security|insurance)"
        r"|national (id|identity|identification|insurance)"
        r"|nino|passport( id)?|driv(er|ers|ing)( s)? licen[cs]e|(gov|govt|government|citizen) id"
        r"|tax (payer id|identification)|(id|identity|pan) card|emirates id|itin|aadh?aa?r|cpf"
        r"|curp|dni|nric|hetu"
        rf"|pesel|bsn|personnummer|codice fiscale|steuer id|身份证号?码?){_NUMBER}?"
        rf"|(ni|nhs|medicare|tax file|dl){_NUMBER}",
        _PERSONAL_NUMBER,
    ),
    _Rule(NATIONAL_IDS, "tax id", _PERSONAL_NUMBER, unless_key=True),
    _Rule(
        NATIONAL_IDS,
        rf"(sin|tin|nin|nif|nie|nir|rut|cnp|tfn|pan|ein|social){_NUMBER}?"
        rf"|(id|tax|personal){_NUMBER}",
        _PERSONAL_NUMBER,
        needs_values=True,
    ),
]

# After a secret's name, these say how it is stored.
_STORED = re.compile(
    r"( (hash|hashed|digest|enc|encrypted|ciphertext|cipher|crypt|salt|plain|plaintext|raw|value"
    r"|text|string|json|data|hex|base|b|sha|md"
    r"|current|previous|prev|old|new|temp|tmp|backup|confirm|confirmation|prod|live|test"
    r"|full))*"
)
# These say that the column only describes a secret, as in `password_changed_at`.
_ABOUT = re.compile(
    r"\b(count|at|on|date|time(stamp)?|days|age|ttl|expir\w+|changed?|updated|created|modified|sent|used"
    r"|usage|set|verified|required|enabled|protected|status|attempts|tries|failures|type|kind"
    r"|name|label|description|id|length|len|limit|policy|strength|score|url|uri|path|file|prefix"
    r"|last|version|algorithm|algo|method|format|scheme|scopes?|provider|permissions"
    r"|question|flag|by|lifespan|lifetime|timeout|validity|duration)\b"
)
_QUANTITY = re.compile(r"(?i)-?[\d.:]+ ?[a-z]{0,7}|(\d+[dhms]){2,4}|P[\dTYMWDHS]+")
_BINARY = re.compile(r"(?s).*?\ufffd.*")
_YES_OR_NO = re.compile(r"(is|has|use|enable|needs|must|requires?|allow|show|force|num|min|max) ")
_HARMLESS_VALUE = re.compile(r"(?i)[01tfyn]|true|false|yes|no|\d{4}-\d\d-\d\d([ T].*)?")
# A column with one of these names takes its meaning from its table: `credit_cards.number`.
_GENERIC = {"key", "value", "number", "no", "code", "hash", "digest", "sha"}
_CREDENTIAL = re.compile(
    rf"(.* )?((api|access|licen[cs]e) (key|token)|({_GRANTS}) (token|code|link|request)"
    r"|password reset|invite|invitation)"
)
# These are credentials only if they expire. Otherwise they may be visits, talks or coins.
_MAY_BE_CREDENTIAL = re.compile(r"(.* )?(session|token)")
_EXPIRY = re.compile(r"\b(expir\w+|revoked|valid (until|till|to))\b")
_ADDRESS = re.compile(r"\b(address|city|district|street|state|locality|village|town)\b")
_UNLOCKED = re.compile(r"\b(card|lock|door|device|login|credential|voucher|sim)\b")


def secret_by_name(column: Candidate) -> str | None:
    """The kind of secret, if it is one."""
    name, noun = _spaced(column.name), _spaced(noun_of(column.table)).removesuffix(" record")
    if _YES_OR_NO.match(name) or (column.values and _share(column, _HARMLESS_VALUE) == 1):
        return None
    whole = f"{noun} {name}" if name in _GENERIC else name
    if noun.endswith("session") and name in ("id", "sid", "sess id"):
        whole = f"{noun.removesuffix('session')} session id"
    names = {name, whole, f"{noun} key" if name.endswith(" key") else name}
    is_quantity = _share(column, _QUANTITY) == 1 if column.values else not column.is_text
    for rule in _RULES:
        if rule.unless and re.search(rf"\b({rule.unless})\b", whole):
            continue
        if rule.within and not re.search(rf"\b({rule.within})s?\b", noun):
            continue
        if any(_is_named(rule, each, is_quantity) for each in names) and _fits(
            rule, column, name, noun
        ):
            return rule.kind
    return None


def is_its_own_credential(column: Candidate) -> bool:
    """Whether it is the random id of a row that grants access, such as a password reset.

    That id is what the user presents, unless the table has another secret.
    """
    if _spaced(column.name) not in ("id", "uuid", "guid", "code") or not column.values:
        return False
    noun, around = _spaced(noun_of(column.table)), " ".join(map(_spaced, column.siblings))
    grants_access = _CREDENTIAL.fullmatch(noun) or (
        _MAY_BE_CREDENTIAL.fullmatch(noun) and _EXPIRY.search(around)
    )
    return bool(grants_access) and _share(column, re.compile(_RANDOM)) >= 0.5


def sounds_secret(name: str) -> bool:
    """Whether a column of this name could be a secret, whatever its values."""
    spaced = _spaced(name)
    return any(_is_named(rule, spaced) for rule in _RULES if not rule.within)


def _is_named(rule: _Rule, name: str, is_quantity: bool = False) -> bool:
    """A number or a duration whose name goes on past the secret's is only a fact about it."""
    for match in re.finditer(rf"\b({rule.name.replace(' ', ' ?')})\b", name):
        rest = name[match.end() :]
        if _STORED.fullmatch(rest) if rule.values or is_quantity else not _ABOUT.search(rest):
            return True
    return False


def _fits(rule: _Rule, column: Candidate, name: str, noun: str) -> bool:
    around = " ".join([noun, *map(_spaced, column.siblings)])
    if rule.kind == PINS and _is_postcode(column, name, noun, around):
        return False
    if rule.sure_beside and re.search(rf"\b({rule.sure_beside})\b", around):
        return True
    if rule.unless_key and column.is_key:
        return False
    if not column.values:
        is_numeric_kind = rule.kind in (PINS, CARDS, ACCOUNTS, NATIONAL_IDS)
        may_be = column.is_text or (is_numeric_kind and not name.endswith(" id"))
        return may_be and not rule.needs_values
    if column.is_blob and not name.endswith("id") and _share(column, _BINARY) >= 0.5:
        return True  # raw or encrypted bytes, which have no form to test
    return rule.values is None or _share(column, re.compile(rule.values)) >= 0.5


def _is_postcode(column: Candidate, name: str, noun: str, around: str) -> bool:
    """India's postcodes are called PIN codes. They have six digits, and start with 1 to 8."""
    if _UNLOCKED.search(f"{noun} {name}"):
        return False
    if _ADDRESS.search(f"{noun} {name}"):
        return _share(column, re.compile(r"\d{3} ?\d{3}")) >= 0.5
    fits = name.endswith("code") and _share(column, re.compile(r"[1-8]\d\d ?\d{3}")) >= 0.95
    return fits and bool(column.values or _ADDRESS.search(around))


def _share(column: Candidate, pattern: re.Pattern[str]) -> float:
    """The share of its values that fit; 1 if it has none."""
    values = column.sample
    return sum(bool(pattern.fullmatch(v[:200])) for v in values) / len(values) if values else 1


def _spaced(name: str) -> str:
    """`passwordHash2` gives `password hash`."""
    parts = words(name.replace("#", " no"))
    return " ".join(filter(None, (re.sub(r"(?<!\bs)\d+$", "", part) for part in parts)))
