"""Bringing a campaign in, claiming a name in it, and starting one campaign from another."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns import access, queries
from campaigns.costly import taking_an_archive
from campaigns.forms.importing import ImportForm, SequelForm
from campaigns.models import Campaign, StandIn
from campaigns.moves import ACCOUNT, CAMPAIGN, Finder, Found, Move, gm_role
from campaigns.moves.finding import one_campaign_token
from campaigns.moves.pages import SignedInRequest, move_page, signed_in
from campaigns.services import claiming, importing, inheriting
from campaigns.views.paging import page_of

import_campaign = taking_an_archive(
    Move(
        ACCOUNT / "campaigns/import",
        for_tokens=False,
        form=ImportForm,
        service=importing.import_archive,
        heading="Bring a campaign in",
        lead="An archive from any Tiltyard becomes a new private campaign, with you as its GM. Its "
        "people come in as names, and nobody is mailed.",
        button="Import it",
        template="campaigns/import.html",
    )
)


@require_safe
@signed_in
def progress(request: SignedInRequest, pk: int) -> HttpResponse:
    job = access.own_import(request.user, pk)
    if job.is_done:
        return redirect(job.campaign or "home")
    response = render(request, "campaigns/importing.html", {"job": job})
    if job.alive_at:
        response["Refresh"] = "2"
    return response


def _founder(at: Found[Campaign]) -> None:
    gm_role(at)
    if at.token and at.token.campaign_id:
        raise one_campaign_token()


start_from = Move(
    CAMPAIGN / "sequel",
    require=_founder,
    even_if_archived=True,
    form=SequelForm,
    needs=["name"],
    service=inheriting.start_from,
    heading="Start a campaign from {row}",
    lead="It is private, with copies of what you tick. No member, story or ledger goes with them.",
    button="Create the campaign",
)


@require_safe
def claims(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    viewer.require_gm_role()
    context = {
        "viewer": viewer,
        "tab": "company",
        "page": page_of(request, queries.stand_ins(viewer), 30),
        "notes": [note for job in viewer.campaign.imports.all() for note in job.notes],
    }
    return render(request, "campaigns/claims.html", context)


renew_claim = Move(
    Finder(access.stand_in_for, under="unclaimed") / "renew",
    for_tokens=False,
    service=claiming.renew_link,
    heading="Make a new link for {row}?",
    lead="The old one stops working.",
    button="Make it",
)


def _show_or_claim(request: HttpRequest, token: str) -> HttpResponse:
    """A GET changes nothing, and needs no account."""
    if request.method == "POST":
        return move_page(request, claim, token)
    return render(request, "campaigns/claim.html", {"stand_in": access.stand_in_by_token(token)})


claim: Move[StandIn] = Move(
    "claim/<slug:token>/",
    on=Finder(lambda user, token: (None, access.stand_in_by_token(token)), key="token"),
    for_tokens=False,
    service=claiming.claim_name,
    heading="Are you {row}?",
    button="That is me",
    notice="All that {row} wrote and had is now yours.",
    back="/",
    view=_show_or_claim,
)
