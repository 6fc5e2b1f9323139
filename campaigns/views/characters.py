from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns import access, queries
from campaigns.forms.base import MoveForm, attributes
from campaigns.forms.campaigns import CharacterForm, ContactForm
from campaigns.registry import game_apps
from campaigns.services import characters
from campaigns.views.moves import Done, SignedInRequest, make_move, posted, signed_in


@require_safe
def character(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, found = access.character_for(request.user, pk)
    shares = [app.character_parts(found) for app in game_apps]
    context = {
        "viewer": viewer,
        "tab": "company",
        "character": found,
        "parts": [share.part for share in shares if share.part],
        "contacts": [
            (contact, [part for share in shares if (part := share.by_contact_id.get(contact.pk))])
            for contact in found.contacts.all()
        ],
        "can_edit": viewer.can_edit(found),
        "has_history": partial(queries.has_history, found),
    }
    return render(request, "campaigns/character.html", context)


@signed_in
def new_character(request: SignedInRequest, slug: str) -> HttpResponse:
    viewer = access.campaign_for(request.user, slug)
    viewer.require_player()
    form = CharacterForm(viewer, posted(request))

    def perform() -> Done:
        made = characters.create_character(
            viewer.campaign,
            actor=request.user,
            owner=form.owner(),
            **form.values("name", "description", "key"),
        )
        return Done(made.get_absolute_url())

    back = reverse("company", args=[slug])
    context = {"viewer": viewer, "heading": "Add a character", "button": "Add", "back": back}
    return make_move(request, form, perform, context)


@signed_in
def edit_character(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, found = access.character_for(request.user, pk)
    viewer.require_editor(found)
    form = CharacterForm(viewer, posted(request))
    form.edits(found, attributes("name", "description", "owner"))
    back = found.get_absolute_url()

    def perform() -> Done:
        characters.update_character(
            found, actor=request.user, owner=form.owner(), **form.values("name", "description")
        )
        return Done(back)

    context = {"viewer": viewer, "heading": f"Edit {found}", "button": "Save", "back": back}
    return make_move(request, form, perform, context)


@signed_in
def delete_character(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, found = access.character_for(request.user, pk)
    viewer.require_editor(found)

    def perform() -> Done:
        characters.delete_character(found, actor=request.user)
        return Done(reverse("company", args=[viewer.campaign.slug]), f"{found} is deleted.")

    context = {
        "viewer": viewer,
        "heading": f"Delete {found}?",
        "lead": "Their contacts go too. This cannot be undone.",
        "button": "Delete",
        "back": found.get_absolute_url(),
    }
    return make_move(request, MoveForm(posted(request)), perform, context)


@signed_in
def new_contact(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, found = access.character_for(request.user, pk)
    viewer.require_editor(found)
    form = ContactForm(posted(request))
    back = found.get_absolute_url()

    def perform() -> Done:
        values = form.values("name", "description", "key")
        characters.create_contact(found, actor=request.user, **values)
        return Done(back)

    context = {"viewer": viewer, "heading": f"Whom does {found} know?", "back": back}
    return make_move(request, form, perform, context | {"button": "Add the contact"})


@signed_in
def edit_contact(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, contact = access.contact_for(request.user, pk)
    viewer.require_editor(contact.character)
    form = ContactForm(posted(request))
    form.edits(contact, attributes("name", "description"))
    back = contact.get_absolute_url()

    def perform() -> Done:
        characters.update_contact(contact, actor=request.user, **form.values("name", "description"))
        return Done(back)

    context = {"viewer": viewer, "heading": f"Edit {contact}", "button": "Save", "back": back}
    return make_move(request, form, perform, context)


@signed_in
def delete_contact(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer, contact = access.contact_for(request.user, pk)
    viewer.require_editor(contact.character)
    back = contact.get_absolute_url()

    def perform() -> Done:
        characters.delete_contact(contact, actor=request.user)
        return Done(back, f"{contact} is deleted.")

    context = {"viewer": viewer, "heading": f"Delete {contact}?", "button": "Delete", "back": back}
    return make_move(request, MoveForm(posted(request)), perform, context)
