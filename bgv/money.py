CURRENCY = "INR"


def format_amount(paise: int, currency: str = CURRENCY) -> str:
    """₹499, ₹499.50 or −₹499."""
    sign, figure = "−" if paise < 0 else "", f"{abs(paise) / 100:,.2f}".removesuffix(".00")
    return f"{sign}₹{figure}" if currency == CURRENCY else f"{sign}{currency} {figure}"
