"""Simple drawings that stand in for the samples' photos."""

from collections.abc import Callable
from io import BytesIO

from PIL import Image
from PIL.ImageDraw import ImageDraw

Scene = Callable[[ImageDraw], None]


def jpeg(scene: Scene) -> bytes:
    image = Image.new("RGB", (800, 600), "#e8e2d4")
    draw = ImageDraw(image)
    draw.rectangle((0, 480, 800, 600), "#9a948a")
    scene(draw)
    image.save(file := BytesIO(), "JPEG", quality=90)
    return file.getvalue()


def blocked_exit(draw: ImageDraw) -> None:
    draw.rectangle((280, 120, 520, 480), "#4f6d7a", "#2f4550", 8)
    draw.rectangle((300, 290, 500, 304), "#d9dde0")
    draw.rectangle((335, 45, 465, 105), "#1c8a4a")
    draw.text((400, 75), "EXIT", "white", anchor="mm", font_size=42)
    for left, top in (240, 410), (395, 420), (310, 290):
        draw.rectangle((left, top, left + 150, top + 125), "#c19a5b", "#7d5f31", 4)
        draw.rectangle((left + 65, top + 4, left + 85, top + 50), "#e3cf9f")


def dry_sink(draw: ImageDraw) -> None:
    draw.line((400, 200, 400, 120, 450, 120, 450, 150), "#6c757b", 16, "curve")
    draw.line((400, 290, 400, 390, 470, 390, 470, 480), "#f7f7f7", 26, "curve")
    draw.polygon((230, 200, 570, 200, 530, 300, 270, 300), "#b8c0c5", "#6c757b", 5)


def leaking_sink(draw: ImageDraw) -> None:
    dry_sink(draw)
    draw.ellipse((250, 505, 550, 570), "#6fb1d6")
    for top in 415, 450, 482:
        draw.ellipse((392, top, 406, top + 20), "#3f8fbf")
