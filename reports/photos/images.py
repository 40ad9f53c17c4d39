"""An uploaded image as it is stored: upright, scaled down, and with nothing but its pixels."""

import io
import threading
from contextlib import suppress

from django.core.exceptions import ValidationError
from PIL import Image, ImageCms, ImageOps
from pillow_heif import register_heif_opener

from reports import limits

register_heif_opener()

FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "AVIF")
# The longer side of each file that is kept, from the largest down.
SIZES = {"large": 2048, "small": 640}
TOO_MANY_BYTES = f"It is larger than the limit of {limits.PHOTO_BYTES // 1024**2} MB."
TOO_MANY_PIXELS = f"It has more than the limit of {limits.PHOTO_PIXELS // 10**6} megapixels."
NO_IMAGE = "It is not a JPEG, PNG, HEIC, WebP or AVIF image, or it is damaged."

# A large image takes hundreds of megabytes, so a process decodes one at a time.
_decoding = threading.Lock()


def jpegs(content: bytes) -> dict[str, bytes]:
    """One for each of `SIZES`. Raises `ValidationError` for a file that is refused."""
    if len(content) > limits.PHOTO_BYTES:
        raise ValidationError(TOO_MANY_BYTES)
    try:
        image = Image.open(io.BytesIO(content), formats=FORMATS)  # reads only its header
        if image.width * image.height > limits.PHOTO_PIXELS:
            raise Image.DecompressionBombError
        with _decoding:
            plain = _plain(image)
    except Image.DecompressionBombError:
        raise ValidationError(TOO_MANY_PIXELS) from None
    except MemoryError:
        raise
    except Exception as error:  # damage shows as almost any error, in any of the decoders
        raise ValidationError(NO_IMAGE) from error
    files = {}
    for size, side in SIZES.items():
        plain.thumbnail((side, side))
        plain.save(file := io.BytesIO(), "JPEG", quality=80, optimize=True)
        files[size] = file.getvalue()
    return files


def _plain(image: Image.Image) -> Image.Image:
    """Its pixels on a new, white image, which has no location nor any other note of the camera."""
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would cut off at 8
        image = image.point(lambda value: value / 256).convert("L")
    elif image.mode in ("1", "P") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((SIZES["large"],) * 2, reducing_gap=1)
    image = ImageOps.exif_transpose(image)
    alpha = image.getchannel("A") if "A" in image.getbands() else None
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # one that is damaged, or does not fit the image
            usual = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, io.BytesIO(profile), usual, outputMode="RGB")
                or image
            )
    plain = Image.new("RGB", image.size, "white")
    plain.paste(image.convert("RGB"), mask=alpha)
    return plain
