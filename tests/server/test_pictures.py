import random

from PIL import Image

from campaigns import limits
from tests.pictures import encoded
from tests.server.test_backups import succeeds


def send(person, path, data):
    token = {"csrfmiddlewaretoken": person.http.cookies["csrftoken"]}
    return person.http.post(path, data=token, files={"file": ("photo", data)})


def test_only_a_picture_may_pass_2_mb_and_it_comes_back_from_a_backup(own_site, tmp_path):
    campaign, gm = own_site.campaign("maud")
    noise = encoded(Image.frombytes("RGB", (1000, 1000), random.Random(0).randbytes(3_000_000)))
    entry = gm.move(f"{campaign}world/new/", kind="place", name="The Mill")
    assert send(gm, f"{entry}edit/", noise).status_code == 413
    too_much = send(gm, f"{entry}picture/", bytes(limits.UPLOAD_BYTES))
    assert (too_much.status_code, too_much.text) == (413, "A picture can be at most 20 MB.")
    assert send(gm, f"{entry}picture/", noise).status_code == 302
    address = gm.json(entry)["picture"]
    served = gm.get(address).content

    succeeds(own_site.run("backup", tmp_path / "backup"))
    gm.move(f"{entry}picture/", remove=1)
    own_site.stop()
    succeeds(own_site.run("restore", "--force", tmp_path / "backup"))
    own_site.start()
    assert own_site.visitor().get(address).content == served
