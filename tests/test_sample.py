"""What the sample shows a visitor, from the landing page on."""

from campaigns.models import Appearance, Campaign, Character
from campaigns.sample import create_sample
from joust.models import Stands
from tests.pages import soup


def ways_in(client):
    links = soup(client.get("/")).select(".games .button:not(.quiet, .primary)")
    return [link["href"] for link in links]


def test_the_landing_page_leads_into_each_game_of_a_sample_that_is_on_show(db, client):
    assert [one.text for one in soup(client.get("/")).select(".games h2")] == [
        *("Stories", "Arguments", "Jousts")
    ]
    assert ways_in(client) == []
    campaign = create_sample()
    story, session = campaign.games.get(), campaign.game_sessions.get(number=2)
    stands = Stands.objects.get().path
    assert ways_in(client) == [story.get_absolute_url(), session.get_absolute_url(), stands]
    assert stands in client.get(campaign.get_absolute_url()).text

    for name in ("Sir Hugh Aldry", "Big Colart", "Dame Alix de Boves", "Sir Aymer"):
        annals = Appearance.objects.filter(entry__name=name).values_list("annal", flat=True)
        assert set(annals) >= {"story", "argument", "joust"}, name
    assert not Character.known.filter(kind="place", x=None)
    assert client.get(soup(client.get("/")).select_one(".hero img")["src"]).status_code == 200

    Campaign.objects.update(visibility="private")
    assert ways_in(client) == []
