"""Pictures for tests."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.pictures.converting import convert
from campaigns.services.pictures import store


def encoded(image=None, kind="PNG", **options):
    (image or Image.new("RGB", (60, 40), "teal")).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def upload(data=None, name="picture.png"):
    return SimpleUploadedFile(name, encoded() if data is None else data)


def hang(row, field="picture", alt="A teal field", image=None):
    """Without the process that an upload starts."""
    picture = store(getattr(row, "campaign", row), convert(encoded(image)), alt)
    setattr(row, field, picture)
    type(row)._base_manager.filter(pk=row.pk).update(**{field: picture})
    return picture
