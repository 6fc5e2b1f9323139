"""Views and admin actions that are written as in 0.1.0, with no declaration, still work."""

from functools import partial

from django import forms
from django.contrib.messages.storage.cookie import CookieStorage
from django.test import RequestFactory
from django_htmx.middleware import HtmxDetails

from advancement.forms.arguments import NoteForm
from advancement.services import deciding
from advancement.views import judging
from advancement.views.moves import argument_move
from campaigns.access import campaign_for
from campaigns.admin.actions import ServiceAction, reason
from campaigns.admin.site import gm_site
from campaigns.forms.base import MoveForm
from campaigns.services.campaigns import archive_campaign
from campaigns.views.moves import page_move, posted
from tests.advancement.moves import Evening, status
from tests.campaigns.admin import run
from tests.pages import typed, words


def request_from(user, data=None):
    request = RequestFactory().get("/") if data is None else RequestFactory().post("/", data)
    request.user, request.htmx, request._messages = (
        user,
        HtmxDetails(request),
        CookieStorage(request),
    )
    return request


def test_a_view_shows_refuses_and_makes_its_move(cast):
    argument, viewer = Evening(cast).argue(cast.odo), campaign_for(cast.gm, "picardy")

    def view(request):
        form = NoteForm(posted(request))

        def perform():
            return deciding.send_back(argument, actor=request.user, **form.values("note"))

        return argument_move(request, viewer, argument, form, perform, heading="Back?")

    assert "Back? odo Wolves are about." in words(view(request_from(cast.gm)))
    refusal = view(request_from(cast.gm, {"note": "x" * 501}))
    assert (refusal.status_code, typed(refusal, "note")) == (400, "x" * 501)
    assert view(request_from(cast.gm, {"note": "Why?"})).url == argument.get_absolute_url()
    assert status(argument) == "sent_back"

    request = request_from(cast.gm, {})
    perform = partial(archive_campaign, cast.campaign, actor=cast.gm)
    assert page_move(request, viewer, MoveForm(posted(request)), perform, "/back/").url == "/back/"
    assert campaign_for(cast.gm, "picardy").campaign.archived


def test_a_declared_move_is_called_as_its_view_was(cast):
    argument = Evening(cast).argue(cast.odo)
    assert judging.judge(request_from(cast.gm, {"target": 7}), argument.pk).status_code == 302
    assert (
        judging.strike(request_from(cast.gm, {"reason": "No."}), pk=argument.pk).status_code == 302
    )
    assert status(argument) == "struck"


def test_an_admin_action_calls_a_bare_service(cast, monkeypatch):
    argument = Evening(cast).argue(cast.odo)
    ask = {"note": reason(), "seen": forms.IntegerField(required=False)}
    action = ServiceAction("back", "Back", deciding.send_back, lead="Why?", ask=ask)
    monkeypatch.setattr(gm_site.get_model_admin(type(argument)), "actions", [action])
    assert "at most 500" in words(run(cast.gm, argument, "back", note="x" * 501))
    assert "Back: done for" in words(run(cast.gm, argument, "back", note="Say more."))
    assert status(argument) == "sent_back"
