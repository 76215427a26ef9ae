"""The report and the receipt: what they say, and who may open them."""
