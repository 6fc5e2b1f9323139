"""Using the GMs' admin through the test client."""

from campaigns.models import Campaign
from tests.factories import MembershipFactory
from tests.pages import client_for, soup


def listing(model):
    return f"/gm/{model._meta.app_label}/{model._meta.model_name}/"


def page_of(row):
    return f"{listing(type(row))}{row.pk}/change/"


def form_of(page):
    """What a browser would send from a change form that nobody has touched."""
    values = {}
    for field in soup(page).select("#content-main > form :is(input, select, textarea)[name]"):
        if field.name == "select":
            chosen = field.select_one("[selected]")
            values[field["name"]] = chosen["value"] if chosen else ""
        elif field.name == "textarea":
            values[field["name"]] = field.get_text().removeprefix("\n")
        elif field["type"] != "submit" and (
            field["type"] != "checkbox" or field.has_attr("checked")
        ):
            values[field["name"]] = field.get("value", "on" if field["type"] == "checkbox" else "")
    return values


def run(user, row, action, **answers):
    chosen = {"action": action, "_selected_action": row.pk, "_answered": 1}
    return client_for(user).post(listing(type(row)), chosen | answers, follow=True)


def make_rival():
    """Another campaign's GM, who is only a player in ours."""
    user = MembershipFactory(role="gm", user__username="rival").user
    MembershipFactory(user=user, campaign=Campaign.objects.get(slug="picardy"))
    return user
