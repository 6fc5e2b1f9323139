"""A deleted campaign is hidden at once, and removed in steps too short to hold up other moves."""

from contextlib import suppress
from functools import cache
from graphlib import TopologicalSorter

from django.db import IntegrityError, models, transaction

from campaigns.models import Campaign, FormerWebhook, RetiredSlug, Visibility, Webhook

ROWS_A_STEP = 300


def hide(campaign: Campaign) -> None:
    """Call it under the lock. Being private and empty, it is then a 404 for everyone."""
    RetiredSlug.objects.get_or_create(digest=RetiredSlug.digest_of(campaign.slug))
    campaign.memberships.all().delete()
    campaign.invitations.all().delete()
    Webhook.objects.filter(campaign=campaign).delete()
    FormerWebhook.objects.filter(campaign=campaign).delete()
    Campaign.objects.filter(pk=campaign.pk).update(
        deleted=True, archived=True, visibility=Visibility.PRIVATE
    )


def remove_deleted() -> None:
    """One step, which finishes a small campaign. The clock takes a step on each tick."""
    deleted = Campaign.with_deleted.filter(deleted=True)
    if not deleted.exists():
        return
    # A reader who came just before the deletion may add a bookmark. The next step gets it.
    with suppress(IntegrityError), transaction.atomic():
        if campaign := deleted.select_for_update().first():
            _take_a_step(campaign)


def _take_a_step(campaign: Campaign) -> None:
    room = ROWS_A_STEP
    for model, path in _tables():
        rows = model._base_manager.filter(**{path: campaign.pk}).order_by()
        if ids := list(rows.values_list("pk", flat=True)[:room]):
            model._base_manager.filter(pk__in=ids).delete()
            room -= len(ids)
            if not room:
                return


@cache
def _tables() -> list[tuple[type[models.Model], str]]:
    """Each model that goes with a campaign, and its lookup to one. Those that depend come first."""
    found: list[tuple[type[models.Model], str]] = [(Campaign, "pk")]
    order = TopologicalSorter[type[models.Model]]({Campaign: ()})
    for model, path in found:
        for link in model._meta.get_fields(include_hidden=True):
            if isinstance(link, models.ForeignObjectRel) and link.on_delete != models.SET_NULL:
                order.add(model, child := link.field.model)
                is_owned = link.on_delete == models.CASCADE and not link.field.null
                if is_owned and child not in dict(found):
                    found.append((child, f"{link.field.name}__{path}"))
    paths = dict(found)
    return [(model, paths[model]) for model in order.static_order() if model in paths]
