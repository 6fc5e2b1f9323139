from django.urls import path

from advancement.queries.world import session_menu
from advancement.views import arguing, chronicle, data, hooks, judging, prompts, reading, running
from campaigns.api import reads_in
from campaigns.moves import declared_in
from campaigns.views.names import suggesting

urlpatterns = [
    path("rules/arguments/", reading.rules, name="argument_rules"),
    path("c/<slug:slug>/sessions/", reading.session_list, name="sessions"),
    path("c/<slug:slug>/sessions/names/", suggesting(session_menu), name="session_names"),
    path("sessions/<int:pk>/", reading.session, name="session"),
    path("sessions/<int:pk>.json", reading.session_json, name="session_json"),
    path("sessions/<int:pk>/queue/", judging.queue, name="judging_queue"),
    path("sessions/<int:pk>/brief/", reading.brief, name="brief"),
    path("c/<slug:slug>/prompts/", prompts.library, name="prompts"),
    path("c/<slug:slug>/hooks/", hooks.hook_list, name="hooks"),
    path("c/<slug:slug>/chronicle/", chronicle.read_chronicle, name="chronicle"),
    path("c/<slug:slug>/chronicle.md", chronicle.markdown, name="chronicle_markdown"),
    *declared_in(arguing, chronicle, hooks, judging, prompts, running),
]

reads = reads_in(data)
