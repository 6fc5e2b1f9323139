from django.urls import path

from campaigns.api import reads_in
from campaigns.moves import declared_in
from matrix.views import book, data, hosting, playing, reading, replaying, scenarios, world

urlpatterns = [
    path("rules/matrix/", reading.rules, name="matrix_rules"),
    path("c/<slug:slug>/games/", reading.game_list, name="games"),
    path("games/<int:pk>/", reading.game, name="game"),
    path("games/<int:pk>.json", data.game_json, name="game_json"),
    path("games/<int:pk>/story/", reading.story_so_far, name="story"),
    path("games/<int:pk>/book/", book.page, name="book"),
    path("games/<int:pk>/book.md", book.markdown, name="book_markdown"),
    path("games/<int:pk>/book.epub", book.epub, name="book_epub"),
    path("games/<int:pk>/scenario/", reading.scenario, name="scenario"),
    path("games/<int:pk>/scenario.json", replaying.scenario_file, name="scenario_file"),
    path("games/<int:pk>/map/", reading.game_map, name="game_map"),
    path("games/<int:pk>/replay.json", data.replay_json, name="replay_json"),
    path("games/<int:pk>/never-happens/", reading.never_happens, name="never_happens"),
    path("games/<int:pk>/changes/", reading.changes, name="game_changes"),
    path("games/<int:pk>/count/", playing.count, name="count_words"),
    path("games/<int:pk>/name/", playing.name_now, name="name_now"),
    path("posts/<int:pk>/", reading.permalink, name="post"),
    *declared_in(hosting, playing, replaying, scenarios, world),
]

reads = reads_in(data)
