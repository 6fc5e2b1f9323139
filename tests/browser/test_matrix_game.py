"""A whole game, from two sign-ups to the epilogue, with nothing but the pages."""

import re

from playwright.sync_api import expect

from tests.browser.tab import PHONE


def post(tab, focus, text):
    tab.page.select_option(".action-form [name=focus]", focus)
    tab.page.fill("#action_text", text)
    tab.page.press("#action_text", "Control+Enter")
    expect(tab.page.locator("#action_text")).to_have_value("")


def test_two_people_play_from_scenario_to_epilogue_through_a_dropped_connection(open_tab):
    host, guest = open_tab(path="/"), open_tab(**PHONE)

    host.click("Sign up", ".masthead")
    host.sign_up("mahaut")
    host.click("Start a campaign")
    host.page.fill("[name=name]", "Thursday Horrors")
    host.click("Create the campaign")
    host.click("Invite people")
    host.send_sheet()
    guest.page.goto(host.page.get_by_label("Player invitation link").input_value())
    guest.click("Sign up to accept")
    guest.sign_up("gilles")
    guest.click("Accept the invitation")
    guest.sees("You are a player in Thursday Horrors")

    host.click("Stories", "header")
    host.click("Start a story")
    host.click("Slack Water")
    host.click("Save as a draft")
    host.click("Start the game")
    host.send_sheet()
    host.is_live()
    guest.page.reload()
    guest.click("Slack Water")
    guest.is_live()
    guest.sees("The rules, in five lines")

    guest.click("Someone or something new")
    guest.page.select_option("[name=new_kind]", "location")
    guest.page.fill("[name=new_name]", "The Stair")
    guest.click("Move a character")
    guest.page.select_option("[name=move_character]", "Wren")
    guest.page.select_option("[name=move_location]", "The Stair")
    post(guest, "The Stair", "Wren walks down the stair, counting.")
    guest.sees("You added last")
    expect(host.page.locator("#world")).to_contain_text(re.compile(r"The Stair\s+new\s+Wren"))

    host.click("Rewrite")
    host.send_sheet(text="Wren skips down the stair, counting.")
    expect(guest.page.locator("#thread ins")).to_have_text("skips")

    guest.click("Roll against it")
    guest.sees("58%", "#sheet")
    guest.send_sheet()
    host.sees("gilles rolled against it", ".verdict")
    verb = "skips" if "Confirmed" in host.page.inner_text(".verdict") else "walks"

    post(guest, "Magnus Leask", "Magnus says something UNSPEAKABLE.")
    guest.go_offline()
    host.sees("UNSPEAKABLE", "#thread")
    post(host, "Dr Edith Voss", "Voss stops the machine.")
    host.click("Remark")
    host.page.fill("#remark_text", "Are you still there?")
    host.click("Post the remark")
    host.click("New problem")
    host.send_sheet(text="What is Wren counting?")
    host.page.get_by_label("More for #3").click()
    host.click("Veto")
    host.send_sheet(reason="Too much.")
    expect(guest.page.locator("#thread")).not_to_contain_text("Voss stops")
    guest.go_online()
    guest.sees("Vetoed by mahaut: Too much.")
    expect(guest.page.locator("#thread")).to_contain_text("What is Wren counting?")
    guest.assert_equals_a_fresh_load()

    guest.click("Story so far")
    guest.is_live()
    host.click("More for the host")
    host.click("Mark solved: What is pulling")
    host.send_sheet(text="The thing below.")
    host.click("Write the epilogue")
    host.send_sheet(epilogue="The tide comes in, and it does not stop.")
    guest.sees("The tide comes in, and it does not stop.", "#ending")
    expect(guest.page.locator(".scene .prose")).to_have_text(
        [f"Wren {verb} down the stair, counting.", "Voss stops the machine."]
    )
    host.sees("This game is closed")
    host.assert_equals_a_fresh_load()
    guest.assert_equals_a_fresh_load()
