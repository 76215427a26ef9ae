"""Small closed sets of words, in lower case."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The words that hold an English sentence together.
COMMON = _words("""
    a about after again all also although am an and any are as at be because been before being both but by can could did
    do does either even for from had has have he her here him his how i if in instead into is it its just let may me
    might more most must my near never no nor not now of off on one only or other our out over she should since so some
    still than that the their them then there these they this those though to today too until up us very via was we were
    what when where which while who whose why with without would yet you your
""")

# A full stop after one of these ends no sentence.
ABBREVIATIONS = _words(
    "adv bros capt ch co col dr er inc jr ltd md mohd mr mrs ms mob ph prof pte pty pvt sk smt st tel डॉ"
)

# The name after one of these is somebody else's.
RELATIONS = _words("c/o d/o h/o s/o w/o पत्नी पिता पुत्र पुत्री सुपुत्र")

# These stay with the surname.
PARTICLES = _words("abu al ben bin bint binti da de del della den der di dos du el ibn la le st ten ter van von zu")

# These stay in lower case inside the name of a place.
CONNECTORS = _words("am and do en es of on sur upon")

# Endings that make a bare "word.word" a web address. Others need http:// or www., or to have been asked for.
TOP_LEVEL_DOMAINS = _words("""
    ae agency ai app au bd biz br ca cc ch cloud cn co com de design dev digital dk edu es eu example fi fr gov id ie in
    info io jp ke lk me mx net ng nl np nz online org ph pk pl pt se sg shop site store studio tech tv uk us xyz za
""")

# Ordinary words that often come before the @.
MAILBOXES = _words("accounts admin contact hello hi hr info office sales support team")

# Addresses here belong to a platform, not to the person's company.
PLATFORMS = _words("facebook gmail hotmail instagram linkedin outlook twitter wa x yahoo youtube")

_DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
DIGITS = {**{word: str(digit) for digit, word in enumerate(_DIGIT_NAMES)}, "oh": "0", "plus": "+"}
SPOKEN_MARKS = {"dot": ".", "underscore": "_", "dash": "-", "hyphen": "-", "slash": "/", "plus": "+"}
