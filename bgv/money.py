CURRENCY = "INR"


def format_amount(paise: int, currency: str = CURRENCY) -> str:
    """₹499, or ₹499.50."""
    figure = f"{paise / 100:,.2f}".removesuffix(".00")
    return f"₹{figure}" if currency == CURRENCY else f"{currency} {figure}"
