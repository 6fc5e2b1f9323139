"""A small topic is rendered whole, as parts by id, so that the hub can push those that differ."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django import template
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import mark_safe

from campaigns.access import Visitor
from campaigns.live.topics import TopicKind, Update
from campaigns.models import Campaign, Topic

Followed = TypeVar("Followed", bound=Topic)
_OPENING_TAG = re.compile(r'<(\w+) id="([\w-]+)"')
COLLECTOR = "collected_parts"


class PartNode(template.Node):
    """`{% part %}<tag id="…" data-part>…</tag>{% endpart %}`. On a page it changes nothing.

    For a push, a part leaves only a stub in the part around it, so that each can be sent alone.
    """

    def __init__(self, nodelist: template.NodeList) -> None:
        self.nodelist = nodelist

    def render(self, context: template.Context) -> str:
        html = self.nodelist.render(context)
        if COLLECTOR not in context or not (opening := _OPENING_TAG.search(html)):
            return html
        tag, part_id = opening.groups()
        context[COLLECTOR][part_id] = html.strip()
        return mark_safe(f'<{tag} id="{part_id}" data-part data-stub></{tag}>')


def render_parts(template_name: str, context: Mapping[str, Any]) -> dict[str, str]:
    """Outer parts come first, since a page can only fill a stub that it already has."""
    parts: dict[str, str] = {}
    with timezone.override("UTC"):
        render_to_string(template_name, {**context, COLLECTOR: parts})
    return dict(reversed(parts.items()))


def small_topic(
    model: type[Followed],
    campaign_for: Callable[[Visitor, int], Campaign],
    template_name: str,
    public_context: Callable[[Followed], Mapping[str, Any]],
) -> TopicKind:
    def changes(topic_id: int, since: int) -> Update:
        topic = model._default_manager.select_related("campaign").get(pk=topic_id)
        if since > topic.version:
            return Update(topic.version, None)
        parts = render_parts(template_name, public_context(topic))
        return Update(topic.version, "".join(parts.values()), parts)

    return TopicKind(model.TOPIC, campaign_for, model.versions, changes)
