"""Moves through the services, as briefly as a test wants to say them."""

from advancement.models import Argument, GameSession
from advancement.services import arguing, deciding, sessions
from advancement.services.arguing import Claim
from campaigns.dice import loaded_die


class Evening:
    """A game session, with its GM at hand."""

    def __init__(self, cast, phase="pre_game", **billing):
        self.gm = cast.gm
        self.session = sessions.create_session(
            cast.campaign, actor=cast.gm, billing=sessions.Billing(**billing)
        )
        self.path = self.session.get_absolute_url()
        self.move_to(phase)

    def move_to(self, phase, confirm=True):
        sessions.move_to_phase(self.session, actor=self.gm, phase=phase, confirm=confirm)

    @property
    def version(self):
        return GameSession.objects.get(pk=self.session.pk).version

    def pick(self, kind):
        return self.session.picks.get(kind=kind).pk

    def argue(self, actor, kind="rumour", text="Wolves are about.", **claim):
        return arguing.make_argument(
            self.session, actor=actor, pick_id=self.pick(kind), claim=Claim(text, **claim)
        )

    def judge(self, argument, target=11, **options):
        return deciding.judge_argument(argument, actor=self.gm, target=target, **options)

    def decide(self, argument, die):
        self.judge(argument)
        return deciding.roll_argument(argument, actor=argument.author, die=loaded_die(die))

    def succeed(self, *args, **claim):
        return self.decide(self.argue(*args, **claim), 11)

    def fail(self, *args, **claim):
        return self.decide(self.argue(*args, **claim), 10)

    def at_table(self, character, kind="rumour", text="Wolves.", claim=None, **options):
        said = Claim(text, character_id=character and character.pk, **claim or {})
        return deciding.argue_at_table(
            self.session,
            actor=self.gm,
            pick_id=self.pick(kind),
            claim=said,
            **{"target": 11} | options,
        )

    def strike(self, argument):
        return deciding.strike_argument(argument, actor=self.gm, reason="It cannot be.")


def status(argument):
    return Argument.objects.get(pk=argument.pk).status
