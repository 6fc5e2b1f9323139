from django.http import HttpResponse
from django.template.defaultfilters import pluralize
from django.urls import reverse

from campaigns.access import campaign_for
from campaigns.forms.base import MoveForm
from campaigns.heraldry import Arms
from campaigns.views.moves import Done, SignedInRequest, make_move, page_move, posted, signed_in
from joust import access
from joust.forms.knights import (
    FieldSizeForm,
    KnightAndArmsForm,
    KnightForm,
    RosterForm,
    particulars_of,
)
from joust.services import knights
from joust.views.rosters import roster_move


@signed_in
def new_knight(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    viewer.require_player()
    form = KnightForm(viewer, None, posted(request))

    def perform() -> Done:
        made = knights.create_knight(
            viewer.campaign,
            actor=request.user,
            particulars=form.particulars(),
            **form.values("key"),
        )
        return Done(made.get_absolute_url())

    context = {
        "viewer": viewer,
        "heading": "Add a knight",
        "lead": "Their arms are made from their name, and you can change them afterwards.",
        "button": "Add the knight",
        "back": reverse("knights", args=[slug]),
    }
    return make_move(request, form, perform, context)


@signed_in
def edit_knight(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, knight = access.knight_for(request.user, pk)
    access.require_keeper(viewer, knight)
    form = KnightAndArmsForm(viewer, knight, posted(request))
    form.edits(knight, particulars_of)
    return page_move(
        request,
        viewer,
        form,
        lambda: knights.update_knight(knight, actor=request.user, particulars=form.particulars()),
        knight.get_absolute_url(),
        template="joust/moves/knight.html",
        heading=f"Edit {knight}",
        button="Save",
        arms=Arms.from_code(knight.arms),
    )


@signed_in
def delete_knight(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, knight = access.knight_for(request.user, pk)
    access.require_keeper(viewer, knight)
    return page_move(
        request,
        viewer,
        MoveForm(posted(request)),
        lambda: knights.delete_knight(knight, actor=request.user),
        reverse("knights", args=[viewer.campaign.slug]),
        f"{knight} is deleted.",
        heading=f"Delete {knight}?",
        button="Delete",
    )


@signed_in
def import_roster(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    viewer.require_gm()
    form = RosterForm(posted(request), request.FILES or None)
    back = reverse("knights", args=[slug])

    def perform() -> Done:
        roster = knights.import_roster(
            viewer.campaign,
            actor=request.user,
            text=form.text(),
            previewed=form.previewed(),
            **form.values("key"),
        )
        if roster is None:
            return Done(back)
        count = len(roster.recruits)
        imported = f"Imported {count} knight{pluralize(count)}."
        return Done(back, " ".join([imported, *roster.remarks]))

    return roster_move(
        request, viewer, None, form, perform, heading="Import a roster", button="Import", back=back
    )


@signed_in
def generate(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = campaign_for(request.user, slug)
    viewer.require_gm()
    form = FieldSizeForm(posted(request))

    def perform() -> None:
        number, key = form.values("size", "key").values()
        knights.generate_knights(viewer.campaign, actor=request.user, number=number, key=key)

    back = reverse("knights", args=[slug])
    return page_move(
        request, viewer, form, perform, back, heading="Invent knights", button="Invent them"
    )
