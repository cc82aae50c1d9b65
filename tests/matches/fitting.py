"""What is wrong with the match screen as it stands in a browser."""

from pathlib import Path

VIEWPORTS = [{"width": w, "height": h} for w, h in ((360, 560), (390, 664), (844, 340), (1366, 640))]

_FAULTS = Path(__file__).with_suffix(".js").read_text()


def faults(page, *, every_choice=True):
    """With `every_choice`, in each group and with each set of combinations open."""
    found = page.evaluate(_FAULTS, every_choice)
    size = page.viewport_size
    return [f"{size['width']}x{size['height']}: {each}" for each in found]
