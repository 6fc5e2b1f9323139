"""The page of a game session, joust or tournament: one rendering for all, and a few own slots."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe

from campaigns.access import Viewer, Visitor
from campaigns.compiled import Compiled
from campaigns.live.cache import edition_of, remember, size_of_context
from campaigns.live.frames import mark_of, own_frame
from campaigns.live.parts import Followed, InParts, render_in_parts, render_parts, update_in_parts
from campaigns.live.reusing import finish
from campaigns.live.topics import Mark, TopicKind, Update
from campaigns.snapshot import snapshot

Context = Mapping[str, Any]
_PLAIN: Context = {}


@dataclass(frozen=True, eq=False, kw_only=True)
class LivePage(Generic[Followed]):
    model: type[Followed]
    # Its access function, and the query that finds it by id, with its campaign.
    find: Callable[[Visitor, int], tuple[Viewer, Followed]]
    by_id: Compiled[Followed]

    # What everyone sees. The template gets no viewer, and leaves each own slot empty.
    shared: Callable[[Followed], Context]
    template: str
    # What one viewer sees besides, worked out from the shared context. Each slot is a part,
    # and the context may hold more that are already rendered, by id, as `slots`.
    own: Callable[[Context, Viewer], Context]
    own_template: str
    # For each viewer, plain data that differs whenever their own slots would. They then fetch them.
    depends_on: Callable[[Context, Sequence[Viewer]], Sequence[object]]
    # Any own slots that hold no secret and change too often to fetch. Their sockets bring those.
    pushed: Callable[[Context, Viewer], str] = lambda shared, viewer: ""

    @cached_property
    def kind(self) -> TopicKind:
        return TopicKind(
            self.model.TOPIC,
            lambda visitor, pk: self.find(visitor, pk)[0].campaign,
            self.model.versions,
            self._changes,
            marks=lambda pk, viewers: self._marks(self._shared(self._topic(pk)), viewers),
        )

    def show(
        self,
        request: HttpRequest,
        template_name: str,
        topic: Followed,
        viewer: Viewer | None,
        look: Context = _PLAIN,
        **more: Any,
    ) -> HttpResponse:
        """Call it in the `snapshot` that found the topic. `look` is more for the shared template.

        An open page that is at the newest version, and says so, is sent only its own slots.
        """
        context = self._context(topic, viewer, look, {"request": request})
        is_current = request.GET.get("since") == str(topic.version)
        if viewer and is_current and "HX-Request" in request.headers:
            frame = own_frame(topic.version, viewer.standing, context["mark"], context["own"])
            return HttpResponse(finish(frame, request))
        return render(request, template_name, {**context, **more})

    @snapshot()
    def context(self, pk: int, viewer: Viewer, **more: Any) -> dict[str, Any]:
        """For another page that shows the topic: `shared|whole`, inside `{% for_reader own %}`."""
        return self._context(self._topic(pk), viewer, _PLAIN, more)

    def _context(
        self, topic: Followed, viewer: Viewer | None, look: Context, more: Context
    ) -> dict[str, Any]:
        shared = self._shared(topic)
        context = {**shared, **look, "shared": self._rendered(topic, look), "own": {}}
        if viewer:
            own = {**shared, **self.own(shared, viewer), "viewer": viewer}
            [mark] = self._marks(shared, [viewer])
            extra = {**more, "pushed": mark_safe(mark.html)}
            slots = render_parts(self.own_template, own | extra) | own.get("slots", {})
            context |= own | {"own": slots, "mark": mark.text}
        return context

    def _topic(self, pk: int) -> Followed:
        return self.by_id.get_or_404(pk)

    def _shared(self, topic: Followed) -> Context:
        return remember(_key(topic), lambda: self.shared(topic), size_of_context)

    def _rendered(self, topic: Followed, look: Context = _PLAIN) -> InParts:
        def draw() -> InParts:
            return render_in_parts(self.template, {**self._shared(topic), **look})

        return remember((_key(topic), tuple(look.items())), draw, InParts.size)

    @snapshot()
    def _changes(self, pk: int, since: int) -> Update:
        return update_in_parts(topic := self._topic(pk), since, self._rendered(topic).parts)

    def _marks(self, shared: Context, viewers: Sequence[Viewer]) -> list[Mark]:
        return [
            Mark(mark_of(viewer, inputs), self.pushed(shared, viewer))
            for viewer, inputs in zip(viewers, self.depends_on(shared, viewers), strict=True)
        ]


def _key(topic: Any) -> object:
    return topic.TOPIC, topic.pk, topic.version, edition_of(topic.campaign)
