"""A row's picture. The costly work is done before the lock is taken."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.files import File
from django.db.models import Model, Sum

from campaigns import limits
from campaigns.models import Campaign, Character, Picture, Rendition, SiteSettings, User
from campaigns.pictures.preparing import Prepared, check_weight, prepare
from campaigns.refusal import Refusal, conflict
from campaigns.services.locking import locked
from campaigns.services.world import editable
from campaigns.text import clean_line


@dataclass(frozen=True)
class Upload:
    """With no file, it changes the alternative text of the picture that is there, or removes it."""

    file: "File[Any] | None" = None
    alt: str = ""
    remove: bool = False


def set_entry_picture(entry: Character, *, actor: User, upload: Upload) -> Character:
    hang = ready(entry.campaign, entry, "picture", upload)
    with locked(entry.campaign_id, actor) as viewer:
        hang(entry := editable(viewer, entry.pk))
        entry.save()
        return entry


def set_campaign_picture(
    campaign: Campaign, *, actor: User, upload: Upload, field: str = "picture"
) -> None:
    """`field` may also be "map", whose pins stay where they were."""
    hang = ready(campaign, campaign, field, upload)
    with locked(campaign.pk, actor) as viewer:
        viewer.require_gm()
        hang(viewer.campaign)
        viewer.campaign.save()


def ready(campaign: Campaign, holder: Model, field: str, upload: Upload) -> Callable[[Model], None]:
    """Returns what puts it on the holder as that is under the lock. The caller then saves that."""
    alt = clean_line(upload.alt, "The alternative text", limits.NOTE_CHARACTERS, required=False)
    prepared = None
    if upload.file is not None:
        check_weight(upload.file.size)
        _require_room(campaign, 1, getattr(holder, f"{field}_id"))
        prepared = prepare(upload.file.read(), is_map=field == "map")

    def hang(row: Model) -> None:
        old: Picture | None = getattr(row, field)
        words = alt or (f"The map of {row}" if field == "map" else str(row))
        if prepared or upload.remove:
            new = prepared and store(campaign, prepared, words, in_place_of=old.pk if old else None)
            setattr(row, field, new)
            Picture.objects.filter(pk=old.pk if old else 0).delete()
        elif old:
            old.alt = words
            old.save()
        else:
            raise Refusal("Choose a picture, or paste or drop one.", code="picture-needed")

    return hang


def store(
    campaign: Campaign, prepared: Prepared, alt: str, in_place_of: int | None = None
) -> Picture:
    """Under the lock."""
    weight = sum(map(len, prepared.by_size.values()))
    _require_room(campaign, weight, in_place_of)
    picture = campaign.pictures.create(
        alt=alt,
        media_type=prepared.media_type,
        width=prepared.width,
        height=prepared.height,
        weight=weight,
    )
    for size, data in prepared.by_size.items():
        Rendition.objects.create(picture=picture, size=size, data=data)
    return picture


def copy(picture: Picture | None, campaign: Campaign) -> Picture | None:
    if picture is None:
        return None
    by_size = {size: bytes(data) for size, data in picture.renditions.values_list("size", "data")}
    prepared = Prepared(picture.media_type, picture.width, picture.height, by_size)
    return store(campaign, prepared, picture.alt)


def _require_room(campaign: Campaign, weight: int, in_place_of: int | None) -> None:
    quota = SiteSettings.current().picture_megabytes
    kept = campaign.pictures.exclude(pk=in_place_of or 0).aggregate(sum=Sum("weight"))["sum"]
    if quota is not None and (kept or 0) + weight > quota * 2**20:
        raise conflict(
            f"This campaign has no room for it, in its quota of {quota:,} MB of pictures. "
            "Remove one, or ask the site's owner for more.",
            code="over-quota",
        )
