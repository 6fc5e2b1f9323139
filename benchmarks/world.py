"""What a large world costs: its pages, each post, a new name, and a picture at the limit."""

import io
import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from random import Random
from statistics import median
from typing import Any

from django.db import transaction

from benchmarks import visits
from benchmarks.builds import Build
from benchmarks.measuring import Figure, ms, seconds
from benchmarks.servers import ROOT
from benchmarks.stories import lengthen, prose
from benchmarks.visits import Visit
from campaigns.models import Appearance, Campaign, Character
from campaigns.models.characters import renew_world
from campaigns.services.appearances import rematch, work_off_backlog
from campaigns.services.world import create_entry

ENTRIES, POSTS, RUNS, UNTIMED_RUNS = 2000, 100_000, 101, 5
# In kilobytes. A process of its own, so that it has had no other child.
_PEAK = """
import json, resource, sys, time
from campaigns.pictures.preparing import prepare
start = time.monotonic()
prepare(sys.stdin.buffer.read(), is_map=True)
took = time.monotonic() - start
print(json.dumps([resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, took]))
"""


@transaction.atomic
def _people(campaign: Campaign) -> None:
    """Names come from the posts' own words. Anselm is the focus of every post."""
    chance, names = Random(0), {"Anselm"}
    while len(names) < ENTRIES:
        words = [word for word in prose(chance).lower()[:-1].split() if len(word) > 4]
        names.add(" ".join(words[: 1 if len(names) < 25 else 2]).title())
    Character.objects.bulk_create(
        Character(
            campaign=campaign, name=name, description=prose(chance), npc=True, hidden=at % 10 == 9
        )
        for at, name in enumerate(["Anselm", *sorted(names - {"Anselm"})])
    )
    renew_world(campaign.pk)
    game = campaign.games.get()
    lengthen(game, [one.user for one in campaign.memberships.all()], POSTS - game.action_count)


def world(builds: list[Build]) -> Iterator[Figure]:
    """Each is beside a thread of 100 posts with no world, in this checkout and in any other."""
    [peopled] = builds[0].stage(("thread", "peopled", 100))
    plain = [build.stage(("thread", "unpeopled", 100))[0] for build in builds]
    _people(campaign := Campaign.objects.get(slug="peopled"))
    with transaction.atomic():
        indexing = seconds(lambda: rematch(campaign.pk))
    found = Appearance.objects.filter(entry__campaign=campaign).count()
    yield Figure(f"Finding all {found:,} appearances in {POSTS:,} posts", f"{indexing:.1f} s")

    people = Character.objects.filter(campaign=campaign)
    usual = people.exclude(name__contains=" ").exclude(name="Anselm")[0]
    pages = {
        f"The page of an entry with {one.appearances.count():,} appearances": one.get_absolute_url()
        for one in (usual, people.get(name="Anselm"))
    } | {f"The World tab, with {ENTRIES:,} entries": "/c/peopled/world/"}
    with ExitStack() as stack:
        sites, chance = [stack.enter_context(build.serve()) for build in builds], Random(1)
        scenes = [(sites[0], peopled), *zip(sites, plain, strict=True)]
        rounds: list[dict[object, Visit]] = []
        for _, turn in zip(range(UNTIMED_RUNS + RUNS), cycle([0, 1]), strict=False):
            made: dict[object, Visit] = {}
            rounds.append(made)
            for at, (site, scene) in enumerate(scenes):
                path, players = scene["path"], scene["players"]
                sent = {"text": prose(chance), "focus": "Anselm"}
                made["post", at] = visits.move(site, players[turn], path, f"{path}actions/", **sent)
                made["thread", at] = visits.read(site, players[2], f"{path}?at=end")
            for name, path in pages.items():
                made[name] = visits.read(sites[0], peopled["players"][2], path)
    took = {key: median(one[key].seconds for one in rounds[UNTIMED_RUNS:]) for key in rounds[0]}
    for at, build in enumerate(builds, start=1):
        yield _beside(
            "Posting", took["post", 0], took["post", at], f"no world, in {build.name}", 1.1
        )
    for name in pages:
        thread = took["thread", len(builds)]
        most = 1 if builds[1:] else None
        yield _beside(name, took[name], thread, f"a thread page in {builds[-1].name}", most)

    gm = campaign.memberships.filter(role="gm")[0].user
    for kind, name in {"that no post has": "Zebedee", "that nearly every post has": "The"}.items():
        adding = seconds(partial(create_entry, campaign, actor=gm, name=name))
        yield Figure(f"Adding a name {kind}, under the campaign's lock", ms(adding))
    batches = campaign.backlog.count()
    step = median(seconds(work_off_backlog) for _ in range(9))
    yield Figure(f"Each of the {batches} batches that this leaves for the clock", ms(step))


def _beside(measure: str, ours: float, theirs: float, what: str, most: float | None) -> Figure:
    figure = Figure(measure, ms(ours), f"{ms(theirs)} for {what}")
    target = f"at most {most}×: {ours / theirs:.2f}×"
    return figure._replace(target=target, is_met=ours <= theirs * most) if most else figure


def pictures() -> Iterator[Figure]:
    """HEIC is left out, since nothing that the site installs can write one."""
    from PIL import Image

    bands = [Image.linear_gradient("L"), Image.radial_gradient("L")] * 2
    image = Image.merge("RGBA", bands).resize((8160, 6120))
    files: list[tuple[str, str, dict[str, Any]]] = [
        ("JPEG", "RGB", {}),
        ("JPEG, progressive", "RGB", {"progressive": True, "subsampling": 0}),
        ("JPEG, progressive CMYK", "CMYK", {"progressive": True}),
        ("PNG, transparent", "RGBA", {"compress_level": 3}),
        ("WebP", "RGB", {"method": 0}),
        ("AVIF", "RGB", {"speed": 10}),
    ]
    for name, mode, options in files:
        image.convert(mode).save(file := io.BytesIO(), name.partition(",")[0], **options)
        said = subprocess.check_output(
            [sys.executable, "-c", _PEAK], input=file.getvalue(), cwd=ROOT
        )
        kilobytes, took = json.loads(said)
        shown = f"{kilobytes / 1024:.0f} MB, {took:.1f} s"
        yield Figure(
            f"A map of 50 megapixels: {name}", shown, "", "under 400 MB", kilobytes < 400 * 1024
        )
