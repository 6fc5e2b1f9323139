"""Notices for a GM or the site's owner, about what only they can put right."""

from django import template
from django.http import HttpRequest

from campaigns.access import campaigns_run_by
from campaigns.hosting.disk import disk_trouble
from campaigns.models import Campaign
from campaigns.notices.troubles import Trouble, discord_troubles, mail_trouble
from campaigns.replies.inbox import inbox_trouble

register = template.Library()


@register.simple_tag
def campaign_troubles(campaign: Campaign) -> list[Trouble]:
    return discord_troubles([campaign.pk])


@register.simple_tag
def gm_troubles(request: HttpRequest) -> list[tuple[Campaign, Trouble]]:
    campaigns = campaigns_run_by(request.user).filter(archived=False).in_bulk()
    return [(campaigns[one.campaign_id], one) for one in discord_troubles(campaigns.keys())]


@register.simple_tag
def owner_troubles() -> list[str]:
    return [sentence for sentence in (disk_trouble(), mail_trouble(), inbox_trouble()) if sentence]
