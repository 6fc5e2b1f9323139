"""Random moves through the services, against a second, naive account of the rules."""

from collections import Counter
from dataclasses import dataclass

from django.db import transaction
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from campaigns.dice import loaded_die
from campaigns.live.frames import update_frame
from campaigns.refusal import Refusal
from matrix.live import GAMES
from matrix.rules.world import Element, Move
from matrix.services import actions, games, hosting, remarks
from tests.factories import Cast, GameFactory
from tests.matrix import moves
from tests.mirror import Mirror
from tests.pages import client_for

CAP = 2
OPENING = {"Perrette": "The Mill", "Anselm": "", "The Mill": "", "The Abbey": ""}
NEW = {"Wolf": "character", "Bear": "character", "Cave": "location"}
PLAYERS = st.sampled_from(["host", "odo", "aude"])
# Counted back from the newest, so that the latest addition is picked often.
TARGETS = st.sampled_from([0, 0, 0, 1, 2, 5])
TELLINGS = st.fixed_dictionaries(
    {
        "text": st.sampled_from([f"Event {number} happens." for number in range(8)]),
        "focus": st.sampled_from(["Perrette", "The Mill", "Anselm", "The Abbey", "Wolf"]),
        "new": st.sampled_from([None, None, *NEW]),
        "move": st.sampled_from(
            [None, None, None, ("Anselm", "The Mill"), ("Anselm", "Cave"), ("Wolf", "The Abbey")]
        ),
    }
)
has_actions = precondition(lambda self: self.told)
outcomes = Counter()


@dataclass
class Told:
    author: str
    scene: int
    telling: dict
    replaces: "Told | None" = None
    action: object = None
    total: int = 0
    vetoed: bool = False

    def denies(self, telling):
        if not 0 < self.total < 7:
            return False
        if self.replaces and self.replaces.telling["text"] == self.telling["text"]:
            return telling == self.telling
        return telling["text"] == self.telling["text"]


def current(told):
    alive = {one.scene: one for one in told if not one.vetoed and not 0 < one.total < 7}
    return [alive[scene] for scene in sorted(alive)]


def world(told):
    places = dict(OPENING)
    for one in current(told):
        for name in (one.telling["new"], one.telling["focus"], *(one.telling["move"] or ())):
            if name:
                places.setdefault(name, "")
        if one.telling["move"]:
            who, where = one.telling["move"]
            places[who] = where
    return places


def arguments(telling):
    new, move = telling["new"], telling["move"]
    return {
        "text": telling["text"],
        "focus": telling["focus"],
        "introduces": (Element(new, NEW[new]),) if new else (),
        "moves": (Move(*move),) if move else (),
    }


class Play(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        # The last game was rolled back, so this one has its id. Nothing cached of it may show.
        self.savepoint = transaction.savepoint()
        self.cast = Cast()
        self.cast.set_visibility("public")
        self.game = GameFactory(campaign=self.cast.campaign, host=self.cast.host, element_cap=CAP)
        self.told, self.is_open, self.waived = [], True, False
        path = self.game.get_absolute_url()
        self.pushed = [Mirror(client_for(None), path + tab) for tab in ("", "story/")]
        self.fetched = [Mirror(client_for(user), path) for user in (self.cast.host, self.cast.odo)]

    def teardown(self):
        try:
            self.pages_catch_up()
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def attempt(self, name, allowed, move):
        before = moves.now(self.game).version
        try:
            result = move()
        except Refusal as refusal:
            assert not allowed, refusal  # noqa: PT017
            assert moves.now(self.game).version == before
            result = None
        else:
            assert allowed
        outcomes[name, bool(allowed)] += 1
        return result

    def pick(self, back):
        return self.told[max(0, len(self.told) - 1 - back)]

    def may_add(self, player):
        return self.is_open and (not self.told or self.told[-1].author != player or self.waived)

    def may_tell(self, telling, after, old=None):
        before, new = world(self.told), telling["new"]
        named = {telling["focus"], *(telling["move"] or ())}
        is_over_cap = len(world(after)) - len(OPENING) > CAP and world(after).keys() - before.keys()
        return (
            not any(one.denies(telling) for one in self.told)
            and named <= {*before, new}
            and (new not in before or (old and old.telling["new"] == new))
            and not is_over_cap
        )

    def record(self, told, action):
        if action:
            told.action, self.waived = action, False
            self.told.append(told)

    @rule(player=PLAYERS, telling=TELLINGS)
    def add(self, player, telling):
        told, user = Told(player, len(self.told), telling), getattr(self.cast, player)
        allowed = self.may_add(player) and self.may_tell(telling, [*self.told, told])
        self.record(
            told,
            self.attempt("add", allowed, lambda: moves.act(self.game, user, **arguments(telling))),
        )

    @has_actions
    @rule(player=PLAYERS, back=TARGETS, telling=TELLINGS)
    def rewrite(self, player, back, telling):
        old, user = self.pick(back), getattr(self.cast, player)
        told = Told(player, old.scene, telling, replaces=old)
        allowed = (
            self.may_add(player)
            and old in current(self.told)
            and not old.total
            and telling != old.telling
            and self.may_tell(telling, [*self.told, told], old)
        )
        made = self.attempt(
            "rewrite", allowed, lambda: moves.rewrite(old.action, user, **arguments(telling))
        )
        self.record(told, made)

    @has_actions
    @rule(telling=TELLINGS)
    def correct(self, telling):
        old = self.told[-1]
        user, after = getattr(self.cast, old.author), Told(old.author, old.scene, telling)
        undoes = old.replaces and not old.replaces.vetoed and old.replaces.telling == telling
        allowed = (
            self.is_open
            and not (old.total or old.vetoed or (undoes and telling != old.telling))
            and self.may_tell(telling, [*self.told[:-1], after], old)
        )
        if self.attempt(
            "correct", allowed, lambda: moves.correct(old.action, user, **arguments(telling))
        ):
            old.telling = telling

    @has_actions
    @rule(player=PLAYERS, back=TARGETS, dice=st.tuples(st.integers(1, 6), st.integers(1, 6)))
    def roll(self, player, back, dice):
        one, user = self.pick(back), getattr(self.cast, player)
        is_fair_game = one is self.told[-1] and not (one.total or one.vetoed)
        allowed = self.is_open and is_fair_game and one.author != player
        die = loaded_die(*dice)
        if self.attempt(
            "roll", allowed, lambda: actions.roll_against(one.action, actor=user, die=die)
        ):
            one.total = sum(dice)

    @has_actions
    @rule(player=PLAYERS, back=TARGETS)
    def veto(self, player, back):
        one, user = self.pick(back), getattr(self.cast, player)
        if self.attempt(
            "veto", player == "host" and not one.vetoed, lambda: moves.veto(one.action, user)
        ):
            one.vetoed = True

    @rule(
        move=st.sampled_from(["waive", "remark", "remove", "problem", "close", "reopen", "reopen"])
    )
    def host(self, move):
        game, host = self.game, {"actor": self.cast.host}
        if move == "waive":
            allowed = self.is_open and self.told and not self.waived
            self.waived |= bool(
                self.attempt(move, allowed, lambda: hosting.waive_wait(game, **host))
            )
        elif move == "remark":
            remarks.add_remark(game, text="Hm.", **host)
        elif move == "remove":
            for remark in game.posts.filter(kind="remark", removed=False)[:1]:
                remarks.remove_remark(remark, **host)
        elif move == "problem":
            self.attempt(
                move, self.is_open, lambda: hosting.pose_problem(game, text="Why?", **host)
            )
        elif move == "close":
            self.attempt(
                move, self.is_open, lambda: games.close_game(game, epilogue="Fin.", **host)
            )
            self.is_open = False
        else:
            self.attempt(move, not self.is_open, lambda: games.reopen_game(game, **host))
            self.is_open = True

    @precondition(lambda self: self.pushed[0].version < moves.now(self.game).version)
    @rule()
    def pages_catch_up(self):
        for mirror in self.pushed:
            mirror.apply(update_frame(mirror.version, GAMES.changes(self.game.pk, mirror.version)))
        for mirror in self.fetched:
            mirror.apply(mirror.client.get(f"{mirror.path}changes/?since={mirror.version}"))
        for mirror in self.pushed + self.fetched:
            mirror.assert_fresh()

    @invariant()
    def the_story_and_the_world_are_as_the_rules_say(self):
        assert moves.story(self.game) == [one.telling["text"] for one in current(self.told)]
        stored = {element.name: element.place for element in moves.now(self.game).world.elements}
        assert stored == world(self.told)


def test_random_play_keeps_the_rules_and_open_pages_equal_a_fresh_load(db):
    batch = settings(
        max_examples=8,
        stateful_step_count=40,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )

    def rarest():
        every_move = ("add", "rewrite", "correct", "roll", "veto")
        return min(outcomes[move, allowed] for move in every_move for allowed in (True, False))

    # It plays on until each move has been both made and refused.
    for number in range(1370, 1375):
        run_state_machine_as_test(seed(number)(Play), settings=batch)
        if rarest():
            break
    assert rarest(), outcomes
