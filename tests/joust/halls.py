"""A tournament with its stands open, on a real server."""

import re


def open_hall(site, size, guests, visibility="private", **terms):
    """The GM, the tournament's address, the stands' address, and the guests."""
    campaign, gm = site.campaign("gm", visibility=visibility)
    path = gm.move(f"{campaign}tournaments/new/", **{"name": "T", "format": "single"} | terms)
    gm.move(f"{path}fill/", size=size)
    gm.move(f"{path}stands/", on=1)
    gm.move(f"{path}start/")
    stands = re.search(r"/stands/\w+/", gm.get(f"{path}screen/").text)[0]
    crowd = [site.visitor() for _ in range(guests)]
    for number, guest in enumerate(crowd):
        guest.get(stands)
        guest.move(stands, nickname=f"Nick {number}")
    return gm, path, stands, crowd
