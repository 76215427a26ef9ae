"""The words that the fact check knows. Any other word is compared by its stem."""

import re

STEM = 7  # letters, so that "manufactures" supports "manufacturer"

_ENDING = re.compile(r"(?<=...)(?:ies|ied|ing|ed|es|e|y|(?<!s)s)$")


def stem(word: str) -> str:
    word = word.casefold()
    return word if word == "leading" else _ENDING.sub("", word)[:STEM]  # a boast, which "leads" is not


def _words(text: str) -> list[str]:
    return text.split()


def _groups(text: str) -> list[list[str]]:
    return [group.split() for group in text.split(",")]


# A unit's spellings. The first stands for them all.
_UNITS = _groups("""
    percent % pc, rupee ₹ rs inr rupaye, dollar $ usd, euro € eur, pound £ gbp, minute min, hour hr hourly ghante,
    day daily morning din, week weekly, month monthly mahine, year yr yearly annual annually annum saal, decade,
    gram g gm, kilogram kg kilo, quintal, tonne ton mt, litre liter ltr, millilitre ml, gallon,
    millimetre mm, centimetre cm, metre meter sqm, kilometre kilometer km, mile, foot feet ft sqft, inch, yard,
    acre, hectare, watt, kw kilowatt, mw megawatt, kva, hp horsepower, celsius, fahrenheit
""")
_SYNONYMS = _groups("""
    employee employ staff team people person member worker workforce colleague professional strong,
    customer client buyer clientele, shop store outlet showroom branch location, factory plant facility,
    country nation, doctor physician dr, student pupil learner, teacher faculty, farmer grower, lorry truck,
    home house flat apartment, founded founder established establishment estd est started began begun since inception,
    make made manufacture produce producer maker build built, sell sold sale offer provide supply supplier stock,
    ship shipment deliver delivery dispatch, run operate manage led lead head,
    headquarters hq based, win won winner receive awarded, award prize trophy, certified certificate certification,
    licence license, warranty guarantee, revenue turnover, largest biggest, only sole solely exclusively,
    owner own proprietor, chairman chairperson chair chairwoman, buy bought purchase acquire, export exporter,
    import importer, wholesale wholesaler, retail retailer, increase rose rise grew grow, reduce cut fell decrease,
    charge fee cost price, need require, january jan, february feb, march mar, april apr, june jun, july jul,
    august aug, september sep sept, october oct, november nov, december dec, monday mon, tuesday tue, wednesday wed,
    thursday thu, friday fri, saturday sat, sunday, limited ltd, private pvt, bengaluru bangalore, mysuru mysore
""")
_KEYS = {stem(word): stem(group[0]) for group in _UNITS + _SYNONYMS for word in group}


def key_of(word: str) -> str:
    """The same for a word's forms and its synonyms."""
    return _KEYS.get(stem(word), stem(word))


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


UNITS = frozenset(key_of(group[0]) for group in _UNITS)
CURRENCIES = frozenset(map(key_of, "₹$€£"))
MONTHS = _words("january february march april may june july august september october november december")
TITLES = {
    "chief executive officer": "CEO",
    "chief technology officer": "CTO",
    "chief financial officer": "CFO",
    "chief operating officer": "COO",
    "managing director": "MD",
}
ROLES = _stems("ceo cto cfo coo md founder director chairman president owner partner manager advisor dr")

# Each of these is a claim by itself, so the passage must have it or a synonym.
STRONG = ROLES | _stems("""
    largest biggest best leading oldest fastest cheapest top first second third only all every free
    won award prize patent certified accredited licensed approved authorised registered guarantee organic government
    founded headquarters manufacture import export wholesale retail buy bought acquire rent own
    increase rose grew reduce fell decrease
    importer exporter wholesaler retailer
    profit revenue worldwide global international nationwide dozens hundreds thousands lakhs millions half double
""")

# These carry no fact, so a rewording may bring them in.
NEUTRAL = _stems("""
    company firm business include among across through within along well such each per other its itself whose
    between around about approximately nearly almost more than under least upto plus known called named serve use
    located situated range total currently today will can hold work service product
""")

# Words that turn a statement into another: it is not so, not yet so, or no longer so.
QUALIFIERS = {
    "negation": _words("""
        not no never without non none nor neither cannot except excluding lacks zero closed
        nahi nahin bina नहीं न बिना pas sans sin nicht kein keine ohne
    """),
    "plan": _words("""
        will plan plans planned aim aims hope hopes intends expect expects upcoming soon proposed
        applied applying pending awaiting towards nominated shortlisted finalist
    """),
    "past": _words("former formerly previously ex late retired discontinued stopped"),
}

# What may stand before a figure. "+" after it is "more".
BOUNDS = {
    "more": ("over", "above", "more than", "at least", "minimum", "minimum of"),
    "less": ("under", "below", "less than", "fewer than", "up to", "upto", "at most", "maximum", "maximum of"),
}

NUMBERS = {
    word: value
    for values, words in [
        (range(1, 11), "one two three four five six seven eight nine ten"),
        (range(11, 20), "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"),
        (range(20, 100, 10), "twenty thirty forty fifty sixty seventy eighty ninety"),
        (range(2, 11), "दो तीन चार पाँच छह सात आठ नौ दस"),
    ]
    for value, word in zip(values, words.split(), strict=True)
}
# Also English words, so they are figures only where an answer's figure is looked for.
HINGLISH_NUMBERS = {word: at for at, word in enumerate(_words("ek do teen char paanch chhe saat aath nau das"), 1)}
SCALES = {
    word: value
    for value, words in [
        (12, "dozen"),
        (100, "hundred sau सौ"),
        (10**3, "thousand k hazar hazaar हज़ार हजार"),
        (10**5, "lakh lakhs lac lacs लाख"),
        (10**6, "million mn"),
        (10**7, "crore crores cr करोड़"),
        (10**9, "billion bn"),
    ]
    for word in words.split()
}
