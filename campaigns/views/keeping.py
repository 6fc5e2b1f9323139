"""Taking a campaign out, putting it away, and ending it."""

from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.costly import downloading
from campaigns.forms.campaigns import DeletionForm
from campaigns.moves import CAMPAIGN, Move, gm_role
from campaigns.registry import archive_of
from campaigns.services import campaigns
from campaigns.snapshot import snapshot
from campaigns.views.downloads import long_download, written_download


@downloading
@require_safe
def export(request: HttpRequest, slug: str) -> HttpResponseBase:
    with snapshot():
        whole = archive_of(access.campaign_for(request.user, slug))
        return long_download(whole.pieces(), whole.campaign.name, "json")


@downloading
@require_safe
def export_with_pictures(request: HttpRequest, slug: str) -> HttpResponseBase:
    with snapshot():
        whole = archive_of(access.campaign_for(request.user, slug))
        return written_download(whole.write_zip, whole.campaign.name, "zip")


archive = Move(
    CAMPAIGN / "archive",
    "archive_campaign",
    require=gm_role,
    service=campaigns.archive_campaign,
    heading="Archive {row}?",
    lead="It becomes read-only, its clocks stop, and it sends no mail. Everything can still be "
    "read, searched and downloaded, and a GM can restore it at any time.",
    button="Archive it",
)

restore = Move(
    CAMPAIGN / "restore",
    "restore_campaign",
    require=gm_role,
    offered=lambda at: at.row.archived,
    even_if_archived=True,
    service=campaigns.restore_campaign,
    heading="Restore {row}?",
    lead="Play goes on from where it stopped.",
    button="Restore it",
    notice="The campaign is restored.",
)

delete = Move(
    CAMPAIGN / "delete",
    "delete_campaign",
    require=gm_role,
    even_if_archived=True,
    for_tokens=False,
    form=DeletionForm,
    service=campaigns.delete_campaign,
    heading="Delete {row}?",
    lead="Every story, argument and joust in it goes, for all its members. This cannot be undone.",
    button="Delete it for good",
    notice="{row} is deleted.",
    leads_to="/",
    template="campaigns/delete_campaign.html",
)
