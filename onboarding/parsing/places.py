"""Countries, states and well-known cities."""

import re
from functools import cache

import pycountry
from rapidfuzz import process
from rapidfuzz.distance import OSA

from core.subdivisions import subdivisions_of
from onboarding.validators import countries_by_name, country_key

# Any city is taken as the answer to "Which city?". These are recognised elsewhere too, as in "I'm Asha from Pune".
_CITIES = """
    Agra, Ahmedabad, Ajmer, Allahabad, Amritsar, Aurangabad, Bangalore, Baroda, Belagavi, Bengaluru, Bhopal,
    Bhubaneswar, Bombay, Calcutta, Calicut, Chandigarh, Chennai, Cochin, Coimbatore, Cuttack, Dehradun, Delhi,
    Faridabad, Gandhinagar, Ghaziabad, Gurgaon, Gurugram, Guwahati, Gwalior, Howrah, Hubli, Hyderabad, Indore, Jabalpur,
    Jaipur, Jalandhar, Jammu, Jamshedpur, Jodhpur, Kanpur, Kochi, Kolhapur, Kolkata, Kota, Kozhikode, Lucknow, Ludhiana,
    Madurai, Mangalore, Mangaluru, Meerut, Mohali, Mumbai, Mysore, Mysuru, Nagpur, Nashik, Navi Mumbai, New Delhi,
    Noida, Panaji, Patna, Prayagraj, Puducherry, Pune, Raipur, Rajkot, Ranchi, Secunderabad, Shillong, Shimla, Siliguri,
    Srinagar, Surat, Thane, Thiruvananthapuram, Thrissur, Tiruchirappalli, Tiruppur, Trivandrum, Udaipur, Vadodara,
    Varanasi, Vijayawada, Visakhapatnam, Vizag,
    Abu Dhabi, Almaty, Amman, Ankara, Baku, Bangkok, Beijing, Beirut, Busan, Cebu, Chittagong, Colombo, Dhaka, Doha,
    Dubai, Guangzhou, Hanoi, Ho Chi Minh City, Islamabad, Istanbul, Izmir, Jakarta, Jeddah, Karachi, Kathmandu,
    Kuala Lumpur, Kyoto, Lahore, Manila, Muscat, Osaka, Riyadh, Seoul, Shanghai, Sharjah, Shenzhen, Taipei, Tbilisi,
    Tel Aviv, Tokyo,
    Abuja, Accra, Addis Ababa, Cairo, Cape Town, Casablanca, Dakar, Dar es Salaam, Durban, Johannesburg, Kampala,
    Kigali, Lagos, Mombasa, Nairobi, Pretoria, Tunis,
    Amsterdam, Antwerp, Athens, Barcelona, Belfast, Berlin, Bilbao, Birmingham, Bologna, Bordeaux, Brighton, Bristol,
    Brussels, Bucharest, Budapest, Cambridge, Cardiff, Cologne, Copenhagen, Cork, Dublin, Edinburgh, Frankfurt, Galway,
    Geneva, Glasgow, Gothenburg, Hamburg, Helsinki, Krakow, Kyiv, Leeds, Leipzig, Lisbon, Liverpool, London, Lyon,
    Madrid, Manchester, Marseille, Milan, Moscow, München, Munich, Newcastle, Nottingham, Oslo, Oxford, Paris, Porto,
    Prague, Riga, Rome, Rotterdam, Seville, Sheffield, Stockholm, Stuttgart, Tallinn, The Hague, Turin, Utrecht,
    Valencia, Vienna, Vilnius, Warsaw, Zurich,
    Atlanta, Austin, Bogotá, Boston, Buenos Aires, Calgary, Chicago, Dallas, Denver, Detroit, Guadalajara, Houston,
    Las Vegas, Lima, Los Angeles, Medellín, Mexico City, Miami, Minneapolis, Monterrey, Montreal, Nashville, New York,
    New York City, NYC, Ottawa, Philadelphia, Phoenix, Portland, Rio de Janeiro, San Diego, San Francisco, San Jose,
    Santiago, São Paulo, Seattle, Toronto, Vancouver, Washington DC,
    Adelaide, Auckland, Brisbane, Canberra, Christchurch, Melbourne, Perth, Sydney, Wellington
"""
_TOWN_ENDING = re.compile(
    r"(?:abad|ganj|gaon|garh|giri|halli|kot|nagar|palli|patnam|pore|pur|puram|wada"
    r"|borough|burg|bury|chester|ford|mouth|ville)$",
    re.I,
)
_STATES_GIVEN_AS_CITIES = frozenset({"goa", "quebec", "victoria", "washington"})
CITY_STATES = frozenset({"DJ", "GI", "HK", "LU", "MC", "MO", "SG"})
_COUNTRIES_WITH_STATES = ("AU", "CA", "IN", "US")  # where people write the state after the city
_LONG_NAME = 8  # letters; a longer name may hold two slips


def find_country(text: str, *, expected: bool = False) -> str | None:
    """The code of the country named. Where a country is expected, its code or a misspelling will do."""
    key = country_key(text)
    if key == "usa" or (key == "us" and (expected or text.isupper())):
        return "US"
    if key in countries_by_name() or not expected:
        return countries_by_name().get(key)
    if len(key) <= 3:
        country = pycountry.countries.get(alpha_2=key) or pycountry.countries.get(alpha_3=key)
        return country.alpha_2 if country and text.isupper() and key not in ("no", "na") else None
    return None if is_city(text) else _misspelt_country(key)


def is_city(text: str) -> bool:
    return country_key(text) in _cities()


def looks_like_place(text: str) -> bool:
    is_town = bool(_TOWN_ENDING.search(text)) and len(text) > 5 and " " not in text
    return is_town or is_known_place(text) or may_stand_for_city(text)


def is_known_place(text: str) -> bool:
    return is_city(text) or bool(find_country(text))


def is_state(text: str) -> bool:
    return (country_key(text) in _states() and not is_city(text)) or text in _states()


def is_misspelt_state(text: str) -> bool:
    """One slip from a state's name, as in "Gujrat". A short name is one slip from too many words."""
    key = country_key(text)
    return len(key) > 5 and process.extractOne(key, _states(), scorer=OSA.distance, score_cutoff=1) is not None


def may_stand_for_city(state: str) -> bool:
    """Whether people give this state as their city. After a town, as in "Margao, Goa", it is only the state."""
    return country_key(state) in _STATES_GIVEN_AS_CITIES


def _misspelt_country(key: str) -> str | None:
    slips = 2 if len(key) > _LONG_NAME else 1
    matches = process.extract(key, list(countries_by_name()), scorer=OSA.distance, score_cutoff=slips)
    codes = {countries_by_name()[name] for name, distance, _ in matches if distance == matches[0][1]}
    return codes.pop() if len(codes) == 1 else None


@cache
def _cities() -> frozenset[str]:
    return frozenset(country_key(city.strip()) for city in _CITIES.split(","))


@cache
def _states() -> frozenset[str]:
    """Names as keys, and postal abbreviations in capitals."""
    states = subdivisions_of(*_COUNTRIES_WITH_STATES)
    return frozenset(key for code, name in states.items() for key in (country_key(name), code[3:]))
