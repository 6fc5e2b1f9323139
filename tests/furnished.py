"""A campaign with one of everything, for the tests that walk every address or every model."""

from matrix.services.remarks import add_remark
from tests.factories import CharacterFactory, ContactFactory, GameFactory, InvitationFactory
from tests.matrix.moves import act


def furnish(cast):
    character = CharacterFactory(campaign=cast.campaign, name="Sir Aymer", owner=cast.host)
    game = GameFactory(campaign=cast.campaign, host=cast.host)
    return {
        "member": cast.membership(cast.aude),
        "invitation": InvitationFactory(campaign=cast.campaign),
        "character": character,
        "contact": ContactFactory(character=character),
        "game": game,
        "draft": GameFactory(campaign=cast.campaign, host=cast.host, draft=True),
        "action": act(game, cast.aude),
        "remark": add_remark(game, actor=cast.aude, text="Hello."),
        "problem": game.problems.get(),
    }
