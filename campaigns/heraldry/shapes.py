"""What arms are made of, on a field 60 wide and 72 high. The keys are stored: never rename one."""

from typing import NamedTuple


class Tincture(NamedTuple):
    label: str
    fill: str
    is_metal: bool = False


class Design(NamedTuple):
    label: str
    path: str
    # Where the field is left bare for charges: centre and scale.
    spots: tuple[tuple[int, int, float], ...]


class Charge(NamedTuple):
    label: str
    path: str


TINCTURES = {
    "gules": Tincture("red", "#a3272a"),
    "azure": Tincture("blue", "#24508f"),
    "vert": Tincture("green", "#2c6a45"),
    "sable": Tincture("black", "#25201a"),
    "purpure": Tincture("purple", "#6b3079"),
    "or": Tincture("gold", "#e2b955", is_metal=True),
    "argent": Tincture("silver", "#f7f3ea", is_metal=True),
}

DESIGNS = {
    "chief": Design("a chief", "M0 0h60v22H0z", ((30, 43, 1.7),)),
    "fess": Design("a fess", "M0 23h60v18H0z", ((16, 12, 0.9), (44, 12, 0.9), (30, 54, 1))),
    "pale": Design("a pale", "M21 0h18v72H21z", ((11, 20, 0.9), (49, 20, 0.9))),
    "bend": Design("a bend", "M0 0h11l55 60-11 11L0 12z", ((45, 15, 1.1), (17, 48, 0.9))),
    "bend-sinister": Design(
        "a bend sinister", "M60 0H49L-6 60 5 71l55-59z", ((15, 15, 1.1), (43, 48, 0.9))
    ),
    "chevron": Design(
        "a chevron", "M0 47l30-29 30 29v17L30 35 0 64z", ((13, 14, 1), (47, 14, 1), (30, 56, 0.9))
    ),
    "cross": Design(
        "a cross", "M23 0h14v24h23v14H37v34H23V38H0V24h23z", ((12, 12, 0.9), (48, 12, 0.9))
    ),
    "saltire": Design(
        "a saltire", "M0 0h9l57 60-9 9L0 9zM51 0h9v9L3 69l-9-9z", ((30, 9, 0.8), (30, 56, 0.9))
    ),
    "pall": Design("a pall", "M0 0h10l20 23L50 0h10v9L37 36v36H23V36L0 9z", ((30, 9, 0.7),)),
    "pile": Design("a pile", "M12 0h36L30 62z", ((12, 38, 0.8), (48, 38, 0.8))),
    "canton": Design("a canton", "M0 0h27v27H0z", ((34, 45, 1.4),)),
    "bordure": Design(
        "a bordure", "M0 0v72h60V0zM8 8h44v26q0 19-22 29Q8 53 8 34z", ((30, 31, 1.7),)
    ),
    "flaunches": Design(
        "flaunches", "M0 0q34 32 0 68zM60 0q-34 32 0 68z", ((30, 16, 1.1), (30, 48, 1.1))
    ),
    "bars": Design("two bars", "M0 20h60v10H0zM0 40h60v10H0z", ((16, 10, 0.8), (44, 10, 0.8))),
    "dance": Design(
        "a dance",
        "M0 32l10-9 10 9 10-9 10 9 10-9 10 9v14l-10-9-10 9-10-9-10 9-10-9-10 9z",
        ((30, 12, 0.9), (30, 56, 0.9)),
    ),
    "per-pale": Design("per pale", "M30 0h30v72H30z", ((16, 26, 1.3),)),
    "per-fess": Design("per fess", "M0 33h60v39H0z", ((30, 17, 1.4),)),
    "per-bend": Design("per bend", "M0 0l66 72H0z", ((43, 18, 1.3),)),
    "per-chevron": Design("per chevron", "M0 54l30-30 30 30v18H0z", ((15, 17, 1.1), (45, 17, 1.1))),
    "per-saltire": Design(
        "per saltire", "M0 0l30 32L0 64zM60 0v64L30 32z", ((30, 12, 1), (30, 54, 1))
    ),
    "quarterly": Design(
        "quarterly", "M30 0h30v32H30zM0 32h30v40H0z", ((15, 16, 1.1), (42, 45, 0.9))
    ),
    "wavy": Design(
        "a base wavy",
        "M0 42q7.5-8 15 0t15 0 15 0 15 0v30H0z",
        ((30, 20, 1.5),),
    ),
}

# Each is drawn around the origin, about 16 across.
CHARGES = {
    "mullet": Charge("star", "M0-9l2.3 6H9L3.6 1l2 6.5L0 3.6l-5.6 3.9 2-6.5L-9-3h6.7z"),
    "roundel": Charge("disc", "M-7 0a7 7 0 1 0 14 0A7 7 0 1 0-7 0z"),
    "annulet": Charge(
        "ring", "M-8 0a8 8 0 1 0 16 0A8 8 0 1 0-8 0zM-4 0a4 4 0 1 1 8 0 4 4 0 1 1-8 0z"
    ),
    "lozenge": Charge("diamond", "M0-9l7 9-7 9-7-9z"),
    "crescent": Charge("crescent", "M-4-7a8 8 0 1 0 8 0 5.5 5.5 0 1 1-8 0z"),
    "crosslet": Charge("cross", "M-4-8h8L2-2l6-2v8L2 2l2 6h-8l2-6-6 2v-8l6 2z"),
    "tower": Charge("tower", "M-7-8h3v3h2v-3h4v3h2v-3h3v6L5 0l1 8H2V3h-4v5h-4l1-8-2-2z"),
    "heart": Charge("heart", "M0 8C-14-2-5-12 0-4 5-12 14-2 0 8z"),
    "crown": Charge("crown", "M-7 6l-2-11 5 4 4-7 4 7 5-4-2 11z"),
}
