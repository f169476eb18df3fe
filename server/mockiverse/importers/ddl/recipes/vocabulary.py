"""Words for made-up rows. A recipe gets a copy of those that it uses, so they can be edited."""

import re
from datetime import date
from typing import Any

TODAY = date(2025, 6, 30)
"""Fixed, so that a seed always gives the same rows."""


def _items(text: str) -> list[str]:
    return text.split(", ")


_COUNTRIES = {
    "United States, US, USA, USD": "Seattle/Washington, Salem/Oregon, San Diego/California",
    "United Kingdom, GB, GBR, GBP": "London/England, Leeds/England, Glasgow/Scotland",
    "Germany, DE, DEU, EUR": "Berlin/Berlin, Munich/Bavaria, Dresden/Saxony",
    "Canada, CA, CAN, CAD": "Toronto/Ontario, Montreal/Quebec, Calgary/Alberta",
    "France, FR, FRA, EUR": "Rennes/Brittany, Toulouse/Occitania, Rouen/Normandy",
    "Australia, AU, AUS, AUD": "Melbourne/Victoria, Brisbane/Queensland, Hobart/Tasmania",
    "India, IN, IND, INR": "Mumbai/Maharashtra, Chennai/Tamil Nadu, Kochi/Kerala",
    "Brazil, BR, BRA, BRL": "Salvador/Bahia, Recife/Pernambuco, Manaus/Amazonas",
    "Spain, ES, ESP, EUR": "Madrid/Madrid, Seville/Andalusia, Barcelona/Catalonia",
    "Japan, JP, JPN, JPY": "Sapporo/Hokkaido, Nagoya/Aichi, Sendai/Miyagi",
    "Italy, IT, ITA, EUR": "Rome/Lazio, Milan/Lombardy, Turin/Piedmont",
    "Mexico, MX, MEX, MXN": "Guadalajara/Jalisco, Tijuana/Baja California, Xalapa/Veracruz",
}
_REGION_CODES = _items(
    "WA, OR, CA, EN, EN, SC, BE, BY, SN, ON, QC, AB, BR, OC, NO, VI, QL, TS, MH, TN, KL, BA, PE, "
    "AM, MD, AN, CT, HK, AI, MG, LZ, LO, PM, JA, BC, VE"
)
_PLACE_FIELDS = ("city", "region", "country", "code", "code3", "currency")
_PLACES = [
    dict(zip(_PLACE_FIELDS, [*town.split("/"), *_items(country)], strict=True))
    for country, towns in _COUNTRIES.items()
    for town in _items(towns)
]
_COORDINATES = _items(
    "47.6 -122.3, 44.9 -123.0, 32.8 -117.1, 51.5 -0.1, 53.8 -1.5, 55.9 -4.3, 52.5 13.4, 48.1 11.6, "
    "51.1 13.7, 43.7 -79.4, 45.5 -73.6, 51.0 -114.1, 48.1 -1.7, 43.6 1.4, 49.4 1.1, -37.8 145.0, "
    "-27.5 153.0, -42.9 147.3, 19.1 72.9, 13.1 80.2, 10.0 76.3, -12.9 -38.4, -8.1 -34.9, "
    "-3.1 -60.0, 40.4 -3.7, 37.4 -6.0, 41.4 2.1, 43.1 141.4, 35.2 136.9, 38.3 140.9, 41.9 12.5, "
    "45.5 9.2, 45.1 7.7, 20.7 -103.3, 32.5 -117.0, 19.5 -96.9"
)
_POSTCODES = _items(
    "981##, 9730#, 921##, SE# #??, LS# #??, G4# #??, 10###, 80###, 01###, M5? #?#, H2? #?#, "
    "T2? #?#, 35000, 31000, 76000, 300#, 400#, 700#, 4000##, 6000##, 6820##, 40###-###, 50###-###, "
    "690##-###, 280##, 410##, 080##, 060-####, 460-####, 980-####, 001##, 201##, 101##, 44###, "
    "22###, 910##"
)
_CALLING_CODES = dict(
    map(
        str.split,
        _items("US 1, GB 44, DE 49, CA 1, FR 33, AU 61, IN 91, BR 55, ES 34, JP 81, IT 39, MX 52"),
    )
)
# Ranges that regulators keep for fiction. Any other city gets a number that is plainly a blank.
_PHONES = {
    "Seattle": "206 555 01##",
    "Salem": "503 555 01##",
    "San Diego": "619 555 01##",
    "Toronto": "416 555 01##",
    "Montreal": "514 555 01##",
    "Calgary": "403 555 01##",
    "London": "20 7946 0###",
    "Leeds": "113 496 0###",
    "Glasgow": "141 496 0###",
    "Berlin": "30 23125###",
    "Munich": "89 99998###",
    "Dresden": "171 39200##",
    "Rennes": "2 61 91 ## ##",
    "Rouen": "2 61 91 ## ##",
    "Toulouse": "5 36 49 ## ##",
    "Melbourne": "3 5550 ####",
    "Hobart": "3 5550 ####",
    "Brisbane": "7 5550 ####",
}
PLACES: list[dict[str, Any]] = [
    {**place, "region_code": code, "postcode": postcode}
    | {"latitude": float(north), "longitude": float(east)}
    | {"calling_code": _CALLING_CODES[place["code"]]}
    | {"phone": _PHONES.get(place["city"], "000 000 0###")}
    for place, code, postcode, (north, east) in zip(
        _PLACES, _REGION_CODES, _POSTCODES, map(str.split, _COORDINATES), strict=True
    )
]

CONSTANTS: dict[str, Any] = {
    "today": TODAY,
    "places": PLACES,
    "adjectives": _items(
        "Amber, Ancient, Autumn, Bold, Bright, Broken, Calm, Copper, Crimson, Distant, Early, "
        "Electric, Faded, Fearless, Frozen, Gentle, Golden, Grand, Hidden, Hollow, Iron, Last, "
        "Little, Lost, Lucky, Midnight, Narrow, Northern, Open, Painted, Quiet, Rapid, Restless, "
        "Rising, Secret, Silent, Silver, Southern, Steady, Summer, Twin, Velvet, Wild, Winter"
    ),
    "nouns": _items(
        "Anchor, Arrow, Beacon, Bridge, Canyon, Cedar, Circle, Comet, Compass, Crown, Delta, Echo, "
        "Ember, Falcon, Field, Forest, Garden, Gate, Harbour, Heron, Horizon, Island, Journey, "
        "Lantern, Maple, Meadow, Mirror, Moon, Ocean, Orchard, Promise, Raven, Ridge, River, Road, "
        "Shadow, Signal, Sky, Spring, Star, Stone, Storm, Summit, Tide, Tower, Valley, Willow"
    ),
    "goods": _items(
        "Backpack, Blanket, Bottle, Cable, Candle, Chair, Charger, Clock, Desk, Headphones, "
        "Jacket, Kettle, Keyboard, Lamp, Mat, Monitor, Mug, Notebook, Pan, Pen, Pillow, Rug, "
        "Scarf, Shelf, Speaker, Stool, Teapot, Tent, Towel, Tray, Umbrella, Vase, Wallet, Watch"
    ),
}

ACCOUNT_STATUS = "(user|customer|member|employee|account|product|subscription)_status"
_LISTS = {
    "(payment|pay)_(method|mode)": "Credit card, Debit card, Bank transfer, Cash",
    "(film|movie|book)_(genre|category)": "Drama, Comedy, Action, Thriller, Romance, Fantasy, "
    "Mystery, History, Horror, Adventure, Family, Documentary",
    "(track|song|music|album)_genre": "Rock, Pop, Jazz, Classical, Hip hop, Blues, Folk, "
    "Electronic, Country, Reggae, Metal, Soul",
    "(order|shipment|delivery)_status": "delivered, shipped, processing, pending, cancelled",
    "(payment|transaction|charge|refund|payout|transfer)_(status|state)": "succeeded, pending, "
    "failed",
    "(invoice|bill)_status": "paid, sent, draft, void",
    "(ticket|issue|task|case|problem)_(status|state)": "closed, open, in progress, "
    "resolved, on hold",
    "(booking|reservation|appointment|visit)_status": "completed, confirmed, pending, cancelled",
    ACCOUNT_STATUS: "active, inactive",
    "(ticket|issue|task|case|problem)_(priority|severity)": "medium, low, high, critical",
    "(product|listing)_category": "Home, Electronics, Clothing, Sports, Books, Garden, Toys, "
    "Health, Office, Travel",
    "(employee|staff_member)_(department|dept)": "Sales, Engineering, Support, Operations, "
    "Marketing, Finance, Legal, People, Research, Purchasing",
    "job_title|(employee|staff_member|contact)_(title|position|job)": "Analyst, "
    "Sales Agent, Engineer, Support Specialist, Accountant, Team Lead, Designer, Manager",
    "locale|lang|language|language_code": "en, es, fr, de, it, ja, pt, hi",
    "currency|currency_code": "USD, EUR, GBP, CAD, AUD, JPY, INR, BRL",
    "colou?r": "#1F77B4, #FF7F0E, #2CA02C, #D62728, #9467BD, #8C564B",
    "gender|sex": "female, male",
    "time_?zone": "UTC",
}
LISTS = {pattern: _items(text) for pattern, text in _LISTS.items()}
"""By how a table's noun and a column's name end together, the commonest value first."""

TABLE_LISTS = LISTS | {
    "time_?zone": _items("UTC, America/New_York, Europe/London, Europe/Berlin, Asia/Tokyo"),
    "colou?r": _items("Black, White, Red, Blue, Green, Yellow, Grey, Orange"),
    "continent": _items("Europe, North America, Asia, South America, Africa, Oceania"),
}
"""For the rows of a lookup table, by its noun."""

CODED_LISTS = {
    "currency": {
        "name": _items("US dollar, Euro, Pound sterling, Canadian dollar, Japanese yen"),
        "code": _items("USD, EUR, GBP, CAD, JPY"),
        "symbol": _items("$, €, £, $, ¥"),
        "country": _items("United States, Germany, United Kingdom, Canada, Japan"),
    },
    "language": {
        "name": _items("English, Spanish, French, German, Italian, Japanese, Portuguese, Hindi"),
        "code": LISTS["locale|lang|language|language_code"],
    },
}

STAFF = (
    "employee|emp|staff member|agent|rep|manager|teacher|instructor|professor|doctor|physician|"
    "nurse|driver|technician|salesperson|salesman|admin|coach|pilot|vet"
)
CUSTOMERS = "customer|client|buyer|guest|user"
ACTORS = "user|person|profile|author"
"""People who act on a row, and need not be those whom its parent belongs to."""
PEOPLE = (
    f"{STAFF}|customer|user|person|member|patient|student|author|actor|director|contact|guest|"
    "passenger|client|player|owner|candidate|subscriber|buyer|donor|lead|^profile|attendee|creator|artist"
)
SURELY_PEOPLE = (
    "user|person|customer|employee|staff member|member|patient|student|teacher|instructor|"
    "professor|doctor|physician|nurse|author|actor|artist|director|guest|passenger|donor"
)
COMPANIES = (
    "company|supplier|vendor|publisher|manufacturer|brand|shipper|partner|airline|account|debtor"
)
TENANTS = "tenant|organi[sz]ation|org|workspace"
SITES = "store|shop|branch|warehouse|office|tenant|organi[sz]ation|org|site|hotel|clinic|workspace"
GOODS = "product|item|part|article|sku|good|variant"
EVENTS = (
    "order|invoice|payment|rental|transaction|event|log|booking|reservation|visit|appointment|"
    "shipment|sale|purchase|ticket|message|comment|review|session|loan|claim|reading|transfer|"
    "entry|flight|trip|refund|return|delivery|notification|history record|encounter|"
    "credit note|receipt|payout|bill|quote|order summary"
)
LINES = "line|item|detail"
REACTIONS = (
    "comment|reply|message|entry|note|like|vote|reaction|review|rating|flag|report|view|favou?rite|"
    "bookmark|follow|follower|event|log|notification|answer|bid|participant|participation|post"
)
LOOKUPS = "status|state|type|kind|priority|role|language|locale|unit|country|region|city|level"
CATEGORIES = f"({LOOKUPS}|category|class|method|stage|severity|tier|gender|sex)(_id|_code)?$"
"""How a column's name ends, if it sorts the rows into a few groups."""
WORKS = "film|movie|album|track|song|book|playlist|project|game|episode|campaign|listing"


def is_a(noun: str, nouns: str) -> bool:
    """Whether a table's noun ends in one of these."""
    return bool(re.search(f"(^| )({nouns})$", noun))
