"""Words for made-up rows. A recipe gets a copy of those that it uses, so they can be edited."""

from datetime import date
from typing import Any

TODAY = date(2025, 6, 30)
"""Fixed, so that a seed always gives the same rows."""


def _items(text: str) -> list[str]:
    return text.split(", ")


_COUNTRIES = {
    "United States, US, USA, USD, 9####": "Seattle/Washington, Salem/Oregon, San Diego/California",
    "United Kingdom, GB, GBR, GBP, ??# #??": "London/England, Leeds/England, Glasgow/Scotland",
    "Germany, DE, DEU, EUR, #####": "Berlin/Berlin, Munich/Bavaria, Dresden/Saxony",
    "Canada, CA, CAN, CAD, ?#? #?#": "Toronto/Ontario, Montreal/Quebec, Calgary/Alberta",
    "France, FR, FRA, EUR, #####": "Rennes/Brittany, Toulouse/Occitania, Rouen/Normandy",
    "Australia, AU, AUS, AUD, ####": "Melbourne/Victoria, Brisbane/Queensland, Hobart/Tasmania",
    "India, IN, IND, INR, ######": "Mumbai/Maharashtra, Chennai/Tamil Nadu, Kochi/Kerala",
    "Brazil, BR, BRA, BRL, #####-###": "Salvador/Bahia, Recife/Pernambuco, Manaus/Amazonas",
    "Spain, ES, ESP, EUR, #####": "Madrid/Madrid, Seville/Andalusia, Barcelona/Catalonia",
    "Japan, JP, JPN, JPY, ###-####": "Sapporo/Hokkaido, Nagoya/Aichi, Sendai/Miyagi",
    "Italy, IT, ITA, EUR, #####": "Rome/Lazio, Milan/Lombardy, Turin/Piedmont",
    "Mexico, MX, MEX, MXN, #####": "Guadalajara/Jalisco, Tijuana/Baja California, Xalapa/Veracruz",
}
_REGION_CODES = _items(
    "WA, OR, CA, EN, EN, SC, BE, BY, SN, ON, QC, AB, BR, OC, NO, VI, QL, TS, MH, TN, KL, BA, PE, "
    "AM, MD, AN, CT, HK, AI, MG, LZ, LO, PM, JA, BC, VE"
)
_PLACE_FIELDS = ("city", "region", "country", "code", "code3", "currency", "postcode")
_PLACES = [
    dict(zip(_PLACE_FIELDS, [*town.split("/"), *_items(country)], strict=True))
    for country, towns in _COUNTRIES.items()
    for town in _items(towns)
]
PLACES = [place | {"region_code": code} for place, code in zip(_PLACES, _REGION_CODES, strict=True)]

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
    "remarks": _items(
        "Checked and approved., Follow up next week., Details confirmed by phone., "
        "No problems so far., Waiting for a reply., Updated after the last review., "
        "Needs a second look., Handled ahead of schedule., Asked for more information."
    ),
    "qualities": _items(
        "A popular, A new, A well-reviewed, A long-standing, A little-known, An award-winning"
    ),
}

_LISTS = {
    "(payment|pay)_(method|type|mode)": "Credit card, Debit card, Bank transfer, Cash, Voucher",
    "(media|file)_type|format": "MP3, AAC, FLAC, WAV, MPEG-4, Ogg",
    "genre|(film|movie|book)_category": "Drama, Comedy, Action, Thriller, Romance, Fantasy, "
    "Mystery, History, Horror, Adventure, Family, Documentary",
    "(track|music|album)_genre": "Rock, Pop, Jazz, Classical, Hip hop, Blues, Folk, Electronic, "
    "Country, Reggae, Metal, Soul",
    "(order|shipment|delivery)_status": "delivered, shipped, processing, pending, cancelled",
    "(payment|invoice|transaction)_status": "paid, pending, overdue, refunded, failed",
    "(ticket|issue|task|case)_(status|state)": "closed, open, in progress, resolved, on hold",
    "marital_status": "married, single, divorced, widowed",
    "status|stage": "active, pending, completed, cancelled, archived",
    "priority|severity|urgency": "medium, low, high, critical",
    "category": "Home, Electronics, Clothing, Sports, Books, Garden, Toys, Health, Office, Travel",
    "department|dept|division": "Sales, Engineering, Support, Operations, Marketing, Finance, "
    "Legal, People, Research, Purchasing",
    "job|job_title|position|occupation|(employee|staff|contact)_title": "Sales Agent, Engineer, "
    "Support Specialist, Analyst, Accountant, Team Lead, Designer, Manager, Director",
    "role": "member, viewer, editor, manager, admin",
    "language": "English, Spanish, French, German, Italian, Japanese, Portuguese, Hindi",
    "locale|lang|language_code": "en, es, fr, de, it, ja, pt, hi",
    "currency|currency_code": "USD, EUR, GBP, CAD, AUD, JPY, INR, BRL",
    "colou?r": "Black, White, Blue, Grey, Red, Green, Yellow, Brown, Orange, Purple",
    "gender|sex": "female, male",
    "size": "M, L, S, XL, XS",
    "(film|movie)_rating": "PG-13, PG, R, G, NC-17",
    "rating|grade": "B, A, C, D, E",
    "tier|plan|level|segment": "Basic, Standard, Plus, Premium, Enterprise",
    "channel|source": "web, mobile, email, phone, store, partner",
    "carrier|ship_method|shipping_method": "Standard, Express, Overnight, Economy, Freight",
    "tag|label": "new, featured, popular, urgent, seasonal, sale, internal, archived",
    "unit|uom": "each, box, kg, pack, litre, metre",
    "reason": "Requested, Duplicate, Damaged, Late, Incorrect, Other",
    "time_?zone": "UTC, America/New_York, Europe/London, Europe/Berlin, Asia/Tokyo",
    "continent|territory": "Europe, North America, Asia, South America, Africa, Oceania",
    "action|event_type|operation": "updated, created, viewed, approved, deleted",
    "salutation|prefix|courtesy": "Ms, Mr, Dr, Mx",
    "type|kind|class|mode|method|group": "Standard, Basic, Premium, Custom, Trial, Internal",
}
LISTS = {pattern: _items(text) for pattern, text in _LISTS.items()}
"""By how a name ends, the commonest value first."""

STAFF = (
    "employee|emp|staff member|agent|rep|manager|teacher|instructor|professor|doctor|physician|"
    "nurse|driver|technician|salesperson|admin|coach|pilot|vet"
)
PEOPLE = (
    f"{STAFF}|customer|user|person|member|patient|student|author|actor|director|contact|guest|"
    "passenger|client|player|owner|candidate|subscriber|buyer|donor|lead|profile|attendee"
)
COMPANIES = "company|supplier|vendor|publisher|manufacturer|brand|shipper|partner|airline|account"
SITES = "store|shop|branch|warehouse|office|tenant|organi[sz]ation|org|site|hotel|clinic|workspace"
GOODS = "product|item|part|article|sku|good|variant"
EVENTS = (
    "order|invoice|payment|rental|transaction|event|log|booking|reservation|visit|appointment|"
    "shipment|sale|purchase|ticket|message|comment|review|session|loan|claim|reading|transfer|"
    "entry|flight|trip|refund|return|delivery|notification|history record|encounter"
)
LINES = "line|item|detail"
