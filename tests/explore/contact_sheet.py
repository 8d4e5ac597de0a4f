"""Put an explorer at its defaults and extremes on one sheet, with its readings, to look at.

python tests/explore/contact_sheet.py NAME OUT.png
"""

import argparse
import io
import sys
import textwrap
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from explore.extremes import corners, one_at_a_time
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

from bootlab import explore

WIDTH, HEIGHT = 860, 400


def contact_sheet(name):
    explorer = getattr(explore, name)()
    defaults, all_corners = explorer.values | {"seed": explorer.seed}, list(corners(explorer))
    changes = [{}, {"seed": 1}, *one_at_a_time(explorer)]
    changes += [corner for corner in (all_corners[0], all_corners[-1]) if len(corner) > 1]
    sheet = Image.new("RGB", (2 * WIDTH, HEIGHT * -(-len(changes) // 2)), "white")
    pen, font = ImageDraw.Draw(sheet), ImageFont.truetype(font_manager.findfont("DejaVu Sans"), 13)
    for i, change in enumerate(changes):
        explorer.set(**defaults | change)
        x, y = WIDTH * (i % 2), HEIGHT * (i // 2)
        pen.rectangle((x, y, x + WIDTH, y + HEIGHT), outline="grey")
        pen.text((x + 8, y + 3), str(change or defaults), "darkgreen", font)
        if explorer.error is None:
            sheet.paste(Image.open(io.BytesIO(explorer.png)), (x + 8, y + 20))
        words = textwrap.fill(explorer.reading, 120)
        pen.text((x + 8, y + 344), words, "black" if explorer.error is None else "red", font)
    return sheet


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=explore.__all__)
    parser.add_argument("out")
    arguments = parser.parse_args()
    contact_sheet(arguments.name).save(arguments.out)
