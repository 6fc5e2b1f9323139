from tests.peers import eventually
from tests.push_service import PushService


def test_a_push_service_that_hangs_holds_up_no_other_and_no_move(site):
    campaign, gm, odo, aude = site.campaign("gm", "odo", "aude")
    with PushService() as service:
        hanging, prompt = [service.subscribe("one") for _ in range(4)], service.subscribe("another")
        for phone in hanging:
            phone.may_answer.clear()
            aude.http.cookies.delete("device")
            aude.move("/profile/devices/", **phone.form)
        eventually(lambda: sum(phone.is_asked.is_set() for phone in hanging) >= 3)
        odo.move("/profile/devices/", **prompt.form)
        game = gm.start_game(campaign)
        eventually(lambda: game in [message["url"] for message in prompt.messages])
        assert [phone.messages for phone in hanging] == [[]] * 4

        # The site forgets them all before the stand-in stops.
        for phone in [*hanging, prompt]:
            phone.mishaps = [(410, {})] * 9
            phone.may_answer.set()
        odo.move("/accounts/logout/")
        eventually(lambda: "A phone" not in aude.get("/profile/devices/").text)
