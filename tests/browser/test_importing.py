"""A campaign moves in, and its world takes a list."""

from playwright.sync_api import expect


def test_a_gm_brings_a_campaign_in_and_a_player_claims_their_name(site, open_tab, tmp_path):
    path, gm, odo = site.campaign("maud", "odo")
    odo.act(gm.start_game(path), "The mill burns.")
    data = gm.get(f"{path}archive.zip").content
    page = open_tab(gm, "/").page
    page.get_by_role("link", name="Import one").click()
    for content in (data[:-40], data):
        (file := tmp_path / f"{len(content)}.zip").write_bytes(content)
        page.get_by_label("The archive").set_input_files(file)
        page.get_by_role("button", name="Import it").click()
        expect(page.get_by_text("cannot vouch" if content is data else "cut off")).to_be_visible()
    page.get_by_role("link", name="Give each a link").click()
    link = page.get_by_label(f"The link for {odo.name}").input_value()

    phone = open_tab(odo, link[link.index("/claim/") :]).page
    phone.get_by_role("button", name="That is me").click()
    expect(phone.get_by_text("is now yours")).to_be_visible()
    page.reload()
    expect(page.get_by_label(f"The link for {odo.name}")).to_have_count(0)


def test_a_list_is_previewed_and_its_columns_can_be_chosen(site, open_tab):
    path, gm = site.campaign("maud")
    page = open_tab(gm, f"{path}world/").page
    page.get_by_role("link", name="Add a list").click()
    page.get_by_label("Paste the list").fill("The Mill\tIt is haunted.\nThe Ford\tIt is deep.")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("heading", name="2 entries")).to_be_visible()
    page.get_by_label("Read Column 2 as").select_option("secret")
    expect(page.get_by_text("For GMs: It is deep.")).to_be_visible()
    page.get_by_label("Places").check()
    expect(page.locator(".roster-rows .pill").first).to_have_text("place")
    page.get_by_role("button", name="Add them").click()
    expect(page.get_by_text("Added 2 to the world.")).to_be_visible()


def test_the_tournament_form_works_over_any_page(site, open_tab):
    path, gm = site.campaign("maud")
    gm.move(f"{path}knights/import/", roster="Ada\nBo")
    page = open_tab(gm, path).page
    page.locator("a[href$='/tournaments/new/']").first.click()
    expect(page.get_by_label("Format")).to_be_visible()
    expect(page.get_by_label("Rounds", exact=True)).to_be_hidden()
    page.get_by_text("Enter knights now").click()
    page.wait_for_load_state("networkidle")
    page.get_by_role("button", name="Tick all").click()
    expect(page.locator("[name=knights]:checked")).to_have_count(2)
