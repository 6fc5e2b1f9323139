"""What is not leaving the site, in words for whoever can put it right."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from django.template.defaultfilters import pluralize

from campaigns.models import Announcement, FormerWebhook, Letter, Mailbox, Webhook

_STOPPED = "Announcements are kept, and are sent once you save the address again."
_SILENT = "Discord is not answering. Announcements are kept until it does."


class Trouble(NamedTuple):
    campaign_id: int
    sentence: str
    needs_gm: bool = True


def mail_trouble() -> str:
    held = [model.objects.exclude(last_failure="") for model in (Letter, Mailbox)]
    reasons = Counter(why for rows in held for why in rows.values_list("last_failure", flat=True))
    if not reasons:
        return ""
    [(commonest, _)], count = reasons.most_common(1), reasons.total()
    return (
        f"{commonest} {count} message{pluralize(count, ' is,s are')} kept, "
        "and tried again at least every 15 minutes."
    )


def discord_troubles(campaign_ids: Collection[int]) -> list[Trouble]:
    stopped = Webhook.objects.filter(campaign__in=campaign_ids).exclude(problem="")
    failing = {
        campaign_id
        for hooks in (Webhook.objects.filter(problem=""), FormerWebhook.objects.all())
        for campaign_id in hooks.filter(campaign__in=campaign_ids, failures__gt=0).values_list(
            "campaign", flat=True
        )
    }
    columns = ("webhook__campaign", "former_webhook__campaign", "problem")
    refused = Counter(Announcement.refused_for(campaign_ids).values_list(*columns))
    return [
        *(Trouble(one.campaign_id, f"{one.problem} {_STOPPED}") for one in stopped),
        *(Trouble(campaign_id, _SILENT, needs_gm=False) for campaign_id in sorted(failing)),
        *(
            Trouble(current or former, _about_refused(count, problem, is_former=bool(former)))
            for (current, former, problem), count in refused.items()
        ),
    ]


def _about_refused(count: int, problem: str, *, is_former: bool) -> str:
    messages = f"{count} message{pluralize(count)}"
    if is_former:
        return (
            f"{messages} in a Discord channel that this campaign used before could not be "
            "corrected or taken down, so vetoed words may still show there. "
            f"Delete {pluralize(count, 'it,them')} there by hand."
        )
    return (
        f"{messages} on Discord could not be posted, corrected or taken down, and "
        f"{pluralize(count, 'is,are')} kept. {problem} Saving the address tries again at once."
    )
