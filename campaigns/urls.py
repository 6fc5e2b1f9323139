from django.urls import path

from campaigns.api import reads_in
from campaigns.moves import declared_in
from campaigns.views import (
    addresses,
    calendars,
    campaigns,
    characters,
    data,
    devices,
    home,
    invitations,
    keeping,
    mail,
    members,
    names,
    profile,
    search,
    tokens,
    waiting,
    webhook,
    worker,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("profile/arms/", profile.preview_arms, name="preview_arms"),
    path("profile/tokens/", tokens.token_list, name="tokens"),
    path("profile/calendar/", calendars.calendar, name="calendar"),
    path("calendar/<slug:token>.ics", calendars.feed, name="calendar_feed"),
    path("service-worker.js", worker.service_worker, name="service_worker"),
    *declared_in(calendars, devices),
    path("accounts/email/", addresses.AddressView.as_view(), name="account_email"),
    path("waiting/", waiting.count, name="count_waiting"),
    path("unsubscribe/<slug:token>/", waiting.unsubscribe, name="unsubscribe"),
    path("rules/mail/", mail.rules, name="mail_rules"),
    *declared_in(mail),
    path("c/<slug:slug>/", campaigns.campaign, name="campaign"),
    path("c/<slug:slug>/search/", search.search, name="search"),
    path("c/<slug:slug>/archive.json", keeping.export, name="export_campaign"),
    path("c/<slug:slug>/company/", members.company, name="company"),
    path("c/<slug:slug>/characters/names/", names.characters, name="character_names"),
    path("c/<slug:slug>/contacts/names/", names.contacts, name="contact_names"),
    path("characters/<int:pk>/", characters.character, name="character"),
    *declared_in(campaigns, characters, invitations, keeping, members, profile, tokens, webhook),
]

reads = reads_in(data)
