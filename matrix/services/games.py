"""A game's life: drafted, started, adjusted, closed and reopened."""

from dataclasses import asdict, astuple, replace

from django.utils.text import Truncator

from campaigns import limits, prose
from campaigns.access import Viewer
from campaigns.models import Campaign, Character, Picture, User
from campaigns.refusal import conflict, enforce
from campaigns.services.locking import locked, once
from campaigns.text import clean_text
from campaigns.world.glossary import glossary_of
from matrix.models import Game, Offer, Post
from matrix.queries.casting import with_entries
from matrix.queries.offering import not_in_the_world
from matrix.rules import play
from matrix.rules.scenario import Scenario, clean_cap
from matrix.rules.telling import MOST_PARAGRAPHS, MOST_WORDS
from matrix.services.changes import Change, changing, make_once
from matrix.services.offering import make_offer


def create_game(
    campaign: Campaign,
    *,
    actor: User,
    scenario: Scenario,
    element_cap: int | None = None,
    enforce_length: bool = True,
    draft: bool = False,
    key: str = "",
) -> Game:
    with locked(campaign.pk, actor) as viewer:

        def make() -> Game:
            viewer.require_player()
            game = Game(campaign=viewer.campaign, host=actor)
            _write_scenario(game, scenario, element_cap, enforce_length)
            game.save()
            if not draft:
                change = Change(viewer, game)
                _start(change)
                change.finish()
            return game

        sent = ("game", campaign.pk, *astuple(scenario), element_cap, enforce_length, draft)
        return once(Game, make, actor=actor, key=key, sent=sent)


def draft_from_hook(gm: Viewer, hook: str) -> Game:
    """Its backstory is the hook, and its cast and locations are the entries that the hook names."""
    assert gm.user
    words = prose.plain_document(hook)
    named = glossary_of(gm.campaign.pk).known.named_in(prose.fold(words))
    title = Truncator(Truncator(words).words(8)).chars(80) or "A story"
    scenario = with_entries(Scenario(title, hook), Character.known.filter(pk__in=named))
    return create_game(gm.campaign, actor=gm.user, scenario=scenario, draft=True)


def revise_draft(
    game: Game,
    *,
    actor: User,
    scenario: Scenario,
    element_cap: int | None,
    enforce_length: bool,
    draft: bool = True,
) -> None:
    with changing(game, actor) as change:
        _require_draft(change)
        _write_scenario(change.game, scenario, element_cap, enforce_length)
        change.bump()
        if not draft:
            _start(change)


def start_game(game: Game, *, actor: User) -> None:
    with changing(game, actor) as change:
        _require_draft(change)
        _start(change)


def delete_draft(game: Game, *, actor: User) -> None:
    with changing(game, actor) as change:
        _require_draft(change)
        change.game.delete()
        Picture.objects.filter(
            pk__in=[change.game.picture_id or 0, change.game.map_id or 0]
        ).delete()


def adjust_game(
    game: Game,
    *,
    actor: User,
    title: str,
    backstory: str,
    element_cap: int | None,
    enforce_length: bool,
) -> None:
    """M3, M6. A change to either rule is announced in the thread."""
    with changing(game, actor) as change:
        change.reader.require_host()
        game = change.game
        rulings = [] if game.is_draft else _rulings(game, element_cap, enforce_length)
        if rulings:
            change.require_host()
        scenario = replace(game.scenario, title=title, backstory=backstory)
        _write_scenario(game, scenario, element_cap, enforce_length)
        game.posts.filter(kind=Post.Kind.SCENARIO).update(version=change.bump())
        for ruling in rulings:
            change.post(Post.Kind.RULING, actor, text=ruling)


def close_game(
    game: Game,
    *,
    actor: User,
    epilogue: str = "",
    seen: int | None = None,
    key: str = "",
    offer: bool = False,
) -> Post:
    """W6: `offer` also offers its new elements and its epilogue to the world."""

    def make(change: Change) -> Post:
        change.require_host()
        enforce(play.bar_of_unseen_addition(change.game.table, seen))
        text = _clean_epilogue(epilogue)
        change.game.status, change.game.epilogue = Game.Status.CLOSED, text
        post = change.post(Post.Kind.CLOSING, actor, text=text)
        if offer and not change.game.stands_apart:
            new = [one.name for one in not_in_the_world(change.game) if one.new]
            if new or text:
                make_offer(change, new, text)
        return post

    return make_once(Post, make, game, actor, key, "close", epilogue)


def correct_epilogue(game: Game, *, actor: User, epilogue: str) -> Post:
    """M21. Returns the closing post, which holds the epilogue. The thread says that it changed."""
    with changing(game, actor) as change:
        change.require_host(while_open=False)
        game = change.game
        if game.is_open:
            raise conflict(
                "This game is open, so it has no epilogue. Close it to write one.",
                code="not-closed",
            )
        closing = game.posts.filter(kind=Post.Kind.CLOSING).latest("position")
        text = _clean_epilogue(epilogue)
        if text == game.epilogue:
            return closing
        deed = "added an" if not game.epilogue else "corrected the" if text else "removed the"
        game.epilogue = closing.text = text
        closing.version = change.bump()
        closing.save()
        change.post(Post.Kind.RULING, actor, text=f"{deed} epilogue.")
        return closing


def reopen_game(game: Game, *, actor: User, key: str = "") -> Post:
    """The epilogue leaves the story, and stays in the thread."""

    def make(change: Change) -> Post:
        change.require_host(while_open=False)
        if change.game.is_open:
            raise conflict("This game is already open.", code="not-closed")
        change.game.status, change.game.epilogue = Game.Status.OPEN, ""
        Offer.objects.filter(game=change.game).delete()
        return change.post(Post.Kind.REOPENING, actor)

    return make_once(Post, make, game, actor, key, "reopen")


def _clean_epilogue(text: str) -> str:
    return clean_text(text, "The epilogue", limits.POST_CHARACTERS, required=False)


def _require_draft(change: Change) -> None:
    change.reader.require_host()
    if not change.game.is_draft:
        raise conflict("This game has started, so it is no longer a draft.", code="started")


def _write_scenario(game: Game, scenario: Scenario, cap: int | None, enforce_length: bool) -> None:
    for field, text in asdict(scenario.tidied()).items():
        setattr(game, field, text)
    game.element_cap, game.enforce_length = clean_cap(cap), enforce_length


def _start(change: Change) -> None:
    game = change.game
    game.world = game.scenario.opening_world()
    game.opening_elements = game.elements
    game.status = Game.Status.OPEN
    problem = game.problems.create(text=game.problem, is_opening=True)
    change.post(Post.Kind.SCENARIO, game.host, problem=problem)
    change.post(Post.Kind.PROMPT, game.host)
    if game.host:
        change.seat(game.host)


def _rulings(game: Game, cap: int | None, enforce_length: bool) -> list[str]:
    rulings = []
    if cap != game.element_cap:
        rulings.append(
            "lifted the cap on new elements." if cap is None else f"capped new elements at {cap}."
        )
    if enforce_length != game.enforce_length:
        force = "a firm limit" if enforce_length else "advice only"
        rulings.append(f"made {MOST_WORDS} words and {MOST_PARAGRAPHS} paragraphs {force}.")
    return rulings
