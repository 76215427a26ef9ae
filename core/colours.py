"""The shades that one colour gives a page, each with the contrast that WCAG AA asks for."""

from dataclasses import dataclass

WHITE, BLACK = "#ffffff", "#000000"
# As in static/css/base.css: the ink, and in each scheme the ground that text has least contrast with.
INK, LIGHT_GROUND, DARK_GROUND = "#14201d", "#eef1ee", "#18201d"
TEXT_CONTRAST = 4.6
SHAPE_CONTRAST = 3


@dataclass(frozen=True)
class Shades:
    """Each is the CSS variable of the same name."""

    accent: str  # links, icons and focus rings
    accent_soft: str  # a tint behind text
    on_accent: str
    fill: str  # buttons and bubbles, in the colour itself where that can be read on
    fill_hover: str
    fill_edge: str  # outlines a fill that is lost against the page
    on_fill: str


def channels(colour: str) -> bytes:
    return bytes.fromhex(colour.removeprefix("#"))


def luminance(colour: str) -> float:
    levels = (channel / 255 for channel in channels(colour))
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def mix(colour: str, other: str, share: float) -> str:
    """With that share of the other."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(ours + (theirs - ours) * share) for ours, theirs in pairs).hex()


def shift(colour: str, towards: str, ratio: float, *grounds: str) -> str:
    """No further than it takes to have that contrast with every ground."""
    steps = (mix(colour, towards, step / 50) for step in range(51))
    return next(step for step in steps if all(contrast(step, ground) >= ratio for ground in grounds))


def light_shades(colour: str) -> Shades:
    soft = mix(shift(colour, BLACK, 2, WHITE), WHITE, 0.89)
    accent = shift(colour, BLACK, TEXT_CONTRAST, LIGHT_GROUND, soft)
    if contrast(colour, WHITE) >= SHAPE_CONTRAST:
        fill = shift(colour, BLACK, TEXT_CONTRAST, WHITE)
        return Shades(accent, soft, WHITE, fill, mix(fill, BLACK, 0.2), fill, WHITE)
    # Darkened enough for white text, a yellow would be brown. So it keeps its colour, and takes dark text.
    edge = shift(colour, BLACK, SHAPE_CONTRAST, LIGHT_GROUND)
    return Shades(accent, soft, WHITE, colour, mix(colour, BLACK, 0.07), edge, INK)


def dark_shades(colour: str) -> Shades:
    accent = shift(colour, WHITE, 6.5, DARK_GROUND)  # with room for its tint, which is lighter than the ground
    return Shades(accent, mix(accent, DARK_GROUND, 0.89), INK, accent, mix(accent, WHITE, 0.2), accent, INK)
