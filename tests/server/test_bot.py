import os
import re
import subprocess
import sys
import threading
from pathlib import Path

from tests.server.test_api_sockets import token_of

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")


def test_the_manuals_bot_follows_a_story_and_posts_to_it(site, tmp_path):
    campaign, maud, weather = site.campaign("maud", "weather", visibility="private")
    game = maud.start_game(campaign)
    (script := tmp_path / "bot.py").write_text(
        re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], encoding="utf-8"
    )
    arguments = [site.url, game.split("/")[2], token_of(weather, scope="play")]
    with subprocess.Popen(
        [sys.executable, script, *arguments],
        stdout=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"no_proxy": "*"},
    ) as bot:
        deadline = threading.Timer(60, bot.kill)
        deadline.start()
        try:
            assert bot.stdout.readline() == "Following from post 2\n"
            maud.move(f"{game}prompt/")
            assert bot.stdout.readline() == f"Posted {game}?at=4#post-4\n"
            maud.move(f"{game}prompt/")
            assert bot.stdout.readline().startswith("Refused: Nobody adds twice running.")
        finally:
            deadline.cancel()
            bot.kill()
    [action] = maud.json(game)["actions"]
    assert (action["author"], action["focus"] in action["text"]) == (weather.name, True)
