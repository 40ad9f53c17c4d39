import struct
import zlib

import pytest
from django.core.exceptions import ValidationError
from PIL import Image, ImageCms

from reports.photos.images import FORMATS, jpegs
from tests.reports.photos.pictures import BLUE, PLACE, RED, opened, picture, saved


@pytest.mark.parametrize("kind", FORMATS)
def test_a_photo_is_stored_upright_and_without_its_location(kind):
    content = picture(kind, orientation=6)  # taken with the phone on end
    assert PLACE in content
    for file in jpegs(content).values():
        image = opened(file)
        assert (image.format, image.size) == ("JPEG", (200, 300))
        assert image.getpixel((100, 20)) == pytest.approx(RED, abs=12)
        assert image.getpixel((100, 280)) == pytest.approx(BLUE, abs=12)
        assert PLACE not in file
        assert not image.getexif()


def test_a_large_photo_is_scaled_down():
    files = jpegs(picture(size=(5_000, 2_500), orientation=8))
    assert {size: opened(file).size for size, file in files.items()} == {
        "large": (1024, 2048),
        "small": (320, 640),
    }


SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


@pytest.mark.parametrize(
    ("image", "kind", "options", "colour"),
    [
        (Image.new("RGBA", (9, 9), (0, 0, 0, 0)), "PNG", {"icc_profile": SRGB}, (255, 255, 255)),
        (Image.new("LA", (9, 9), (0, 0)), "PNG", {}, (255, 255, 255)),
        (Image.new("P", (9, 9)), "PNG", {"transparency": 0}, (255, 255, 255)),
        (Image.new("I;16", (9, 9), 0x8000), "PNG", {}, (128, 128, 128)),
        (Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG", {}, RED),
        (Image.new("RGB", (9, 9), RED), "JPEG", {"icc_profile": b"damaged"}, RED),
        (Image.new("L", (9, 9), 70), "JPEG", {"icc_profile": SRGB}, (70, 70, 70)),
        (Image.new("RGB", (9_000, 1), RED), "PNG", {}, RED),
    ],
)
def test_any_kind_of_pixels_looks_as_it_did(image, kind, options, colour):
    stored = opened(jpegs(saved(image, kind, **options))["small"])
    assert stored.getpixel((0, 0)) == pytest.approx(colour, abs=4)


def claiming(width, height):
    """A PNG whose header gives this size. Decoding it would fail in another way."""
    content = saved(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


REFUSED = {
    "empty": (b"", "not a JPEG"),
    "a drawing that could hold a script": (
        b"<svg xmlns='http://www.w3.org/2000/svg'/>",
        "not a JPEG",
    ),
    "a format that no camera saves": (saved(Image.new("RGB", (9, 9)), "EPS"), "not a JPEG"),
    "a JPEG cut short": (picture()[:-300], "damaged"),
    "a HEIC cut short": (saved(Image.effect_noise((300, 200), 50), "HEIF")[:-9_000], "damaged"),
    "many pixels": (claiming(10_000, 6_501), "limit of 65 megapixels"),
    "very many pixels": (claiming(100_000, 100_000), "limit of 65 megapixels"),
    "many bytes": (picture().ljust(30 * 1024**2 + 1), "limit of 30 MB"),
}


@pytest.mark.parametrize(("content", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_file_is_refused_with_the_cause(content, reason):
    with pytest.raises(ValidationError, match=reason):
        jpegs(content)
