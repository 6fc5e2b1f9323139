from advancement.models import Prompt
from advancement.services import chronicle, hooks, prompts, sessions
from advancement.services.chronicle import Writing
from campaigns.services.campaigns import create_campaign
from tests.advancement.moves import Evening
from tests.factories import CharacterFactory, ContactFactory
from tests.pages import client_for, refused


def asked(evening):
    return list(evening.session.picks.values_list("kind", "phase"))


def test_a1_the_first_game_session_asks_the_eight_standard_prompts(evening):
    assert asked(evening) == [
        *((kind, "pre_game") for kind in ("rumour", "motive", "hope", "departure", "far_away")),
        *((kind, "post_game") for kind in ("elsewhere", "growth", "bond")),
    ]


def test_a1_each_standard_prompt_asks_its_kinds_question(evening):
    assert dict(evening.session.picks.values_list("kind", "text")) == {
        "rumour": "Which strange tales have reached your ears?",
        "motive": "What draws you out on today's adventure?",
        "hope": "What are you hoping to come across?",
        "departure": "What one thing takes place as you are about to set out?",
        "far_away": "What takes place in some distant part of the world?",
        "elsewhere": "What takes place that owes nothing to the player characters?",
        "growth": "How has your character changed as a person?",
        "bond": "How has a character's tie to one of their contacts deepened?",
    }


def test_a1_a_gms_own_prompt_must_have_a_kind(cast):
    with refused("Choose the prompt's kind"):
        prompts.add_prompt(cast.campaign, actor=cast.gm, text="Who?", kind="", phase="pre_game")


def test_a1_a_new_game_session_starts_with_the_last_ones_picks_less_retired_ones(cast, evening):
    own = prompts.add_prompt(
        cast.campaign, actor=cast.gm, text="Who?", kind="hope", phase="pre_game"
    )
    far, bond = (cast.campaign.prompts.get(kind=kind) for kind in ("far_away", "bond"))
    picks = [(own.pk, "pre_game"), (far.pk, "post_game"), (bond.pk, "post_game")]
    sessions.pick_prompts(evening.session, actor=cast.gm, picks=picks)
    prompts.update_prompt(
        bond, actor=cast.gm, text="B?", kind="bond", phase="post_game", retired=True
    )
    following = Evening(cast)
    assert (following.session.number, asked(following)) == (
        2,
        [("hope", "pre_game"), ("far_away", "post_game")],
    )


def test_every_campaign_has_its_own_library_and_picks_only_from_it(cast, evening):
    other = create_campaign(actor=cast.gm, name="Artois", visibility="private")
    assert (other.prompts.count(), Prompt.objects.count()) == (8, 16)
    with refused("this campaign's library"):
        sessions.pick_prompts(
            evening.session, actor=cast.gm, picks=[(other.prompts.first().pk, "pre_game")]
        )


def test_an_answered_prompt_keeps_its_words_and_its_place(cast, evening):
    evening.argue(cast.odo)
    following, rumour = Evening(cast), cast.campaign.prompts.get(kind="rumour")
    prompts.update_prompt(rumour, actor=cast.gm, text="News?", kind="rumour", phase="pre_game")
    texts = [one.session.picks.get(kind="rumour").text for one in (evening, following)]
    assert texts == ["Which strange tales have reached your ears?", "News?"]
    with refused("has been answered"):
        sessions.pick_prompts(evening.session, actor=cast.gm, picks=[])


def test_numbers_can_start_anywhere_and_are_used_once(cast):
    Evening(cast, number=23)
    assert str(Evening(cast, title="On").session) == "Session 24: On"
    with refused("already a session 23"):
        Evening(cast, number=23)


def test_only_a_game_session_without_arguments_can_be_deleted(cast, evening):
    hook = hooks.add_hook(cast.campaign, actor=cast.gm, text="Wolves.", session=evening.session)
    argued = Evening(cast)
    argued.argue(cast.odo)
    with refused("has arguments"):
        sessions.delete_session(argued.session, actor=cast.gm)
    sessions.delete_session(evening.session, actor=cast.gm)
    hook.refresh_from_db()
    assert hook.status == "open"


def test_a11_a_hook_is_open_then_planned_then_used(cast, evening):
    hook = hooks.hook_failed_rumour(evening.fail(cast.odo), actor=cast.gm)
    plan = {"actor": cast.gm, "session": evening.session}
    statuses = [
        hook.status,
        *(hooks.update_hook(hook, used=used, **plan).status for used in (False, True)),
    ]
    assert statuses == ["open", "planned", "used"]
    for other in (evening.fail(cast.odo, "hope"), evening.argue(cast.aude)):
        with refused("Only a rumour that failed"):
            hooks.hook_failed_rumour(other, actor=cast.gm)


def test_a11_a_gm_writes_entries_and_never_edits_a_success(cast, evening, aymer):
    contact = ContactFactory(character=aymer)
    entry = chronicle.add_entry(
        cast.campaign, actor=cast.gm, writing=Writing("Old.", "bond", contact=contact)
    )
    assert entry.character == aymer
    for writing, reason in [
        (Writing("x", "growth"), "Choose the character"),
        (Writing("x", "growth", character=CharacterFactory()), "of this campaign"),
        (Writing("x", "rumour", contact=contact), "Only a bond"),
    ]:
        with refused(reason):
            chronicle.update_entry(entry, actor=cast.gm, writing=writing)
    with refused("exactly as argued"):
        chronicle.delete_entry(evening.succeed(cast.odo).entry, actor=cast.gm)


def test_a_date_may_have_any_offset(cast):
    client_for(cast.gm).post("/c/picardy/sessions/new/", {"date": "2031-01-10T19:00+23:59"})
    assert cast.campaign.game_sessions.get().starts_at.isoformat() == "2031-01-09T19:01:00+00:00"
