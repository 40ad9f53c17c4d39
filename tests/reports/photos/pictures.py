"""Made-up photos, as cameras save them."""

import io

from PIL import ExifTags, Image

from reports.photos import keeping

RED, BLUE = (255, 0, 0), (0, 0, 255)
PLACE = b"Secret Street"


def picture(kind="JPEG", size=(300, 200), orientation=1, **more):
    """Red on the left and blue on the right, before it is turned. It says where it was taken."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (51.0, 30.0, 0.0), 28: PLACE}
    return saved(image, kind, exif=exif.tobytes(), xmp=b"<x>%s</x>" % PLACE, comment=PLACE, **more)


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def opened(content):
    return Image.open(io.BytesIO(content))


def add_photo(report, section=None, **place):
    photo = keeping.upload(report.team, picture(), who="ada")
    place |= {"section_id": section.pk, "section_name": section.name} if section else {}
    keeping.attach(report.team_id, [photo.pk], report_id=report.pk, **place)
    return photo
