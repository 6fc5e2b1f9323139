"""A page's pieces are rendered as parts by id, so that each can be sent, or filled, alone."""

import re
import sys
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from django import template
from django.utils.safestring import SafeString, mark_safe

from campaigns.access import Visitor
from campaigns.live.reusing import render_for_anyone
from campaigns.live.topics import TopicKind, Update
from campaigns.models import Campaign, Topic

Followed = TypeVar("Followed", bound=Topic)
_OPENING_TAG = re.compile(r'<(\w+) id="([\w-]+)"')
_STUB = re.compile(r'<\w+ id="([\w-]+)" data-part data-stub></\w+>')
COLLECTOR = "collected_parts"


class PartNode(template.Node):
    """`{% part %}<tag id="…" data-part>…</tag>{% endpart %}`, or `data-own` for a reader's own.

    Under `render_in_parts`, it leaves only a stub in what is around it. Elsewhere it does nothing.
    """

    def __init__(self, nodelist: template.NodeList) -> None:
        self.nodelist = nodelist

    def render(self, context: template.Context) -> str:
        html = self.nodelist.render(context)
        return collect(context[COLLECTOR], html) if COLLECTOR in context else html


def collect(parts: dict[str, str], html: str) -> SafeString:
    """Adds a part to those so far, and returns its stub."""
    if not (opening := _OPENING_TAG.search(html)):
        return mark_safe(html)
    tag, part_id = opening.groups()
    parts[part_id] = html.strip()
    return mark_safe(f'<{tag} id="{part_id}" data-part data-stub></{tag}>')


class InParts(NamedTuple):
    # With a stub for each of its outermost parts.
    outline: str
    # Outer parts come first, since a page can only fill a stub that it already has.
    parts: dict[str, str]

    def whole(self, html: str) -> SafeString:
        """The outline, or a part, with every stub in it filled."""
        if "data-stub" in html:
            html = _STUB.sub(lambda stub: self.whole(self.parts[stub[1]]), html)
        return mark_safe(html)

    def size(self) -> int:
        return sum(100 + sys.getsizeof(html) for html in (self.outline, *self.parts.values()))


def render_in_parts(template_name: str, context: Mapping[str, Any]) -> InParts:
    parts: dict[str, str] = {}
    outline = render_for_anyone(template_name, {**context, COLLECTOR: parts})
    return InParts(outline, dict(reversed(parts.items())))


def render_parts(template_name: str, context: Mapping[str, Any]) -> dict[str, str]:
    return render_in_parts(template_name, context).parts


def small_topic(
    model: type[Followed],
    campaign_for: Callable[[Visitor, int], Campaign],
    template_name: str,
    public_context: Callable[[Followed], Mapping[str, Any]],
) -> TopicKind:
    """For a topic whose members fetch its page at every version. Ours are each a `LivePage`."""

    def changes(topic_id: int, since: int) -> Update:
        topic = model._default_manager.select_related("campaign").get(pk=topic_id)
        return update_in_parts(topic, since, render_parts(template_name, public_context(topic)))

    return TopicKind(model.TOPIC, campaign_for, model.versions, changes)


def update_in_parts(topic: Topic, since: int, parts: Mapping[str, str]) -> Update:
    if since > topic.version:
        return Update(topic.version, None)
    return Update(topic.version, "".join(parts.values()), parts)
