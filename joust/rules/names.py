"""Period names for a generated field."""

from collections.abc import Callable, Iterator, Sequence

_STYLES = (
    *("Sir Amaury", "Sir Baudouin", "Sir Eustache", "Sir Foulques", "Sir Gautier", "Sir Hue"),
    *("Sir Jacques", "Sir Lancelin", "Sir Mathieu", "Sir Oudart", "Sir Renaud", "Sir Thibaut"),
    *("Sir Waleran", "Sir Yvain", "Sir Raoul", "Sir Enguerrand", "Sir Robinet", "Sir Gilles"),
    *("Dame Alix", "Dame Blanche", "Dame Ermengarde"),
    *("Dame Marguerite", "Dame Yolande", "Dame Ide"),
)
_BYNAMES = (
    *("de Boves", "de Poix", "de Rambures", "de Moreuil", "de Créquy", "de Heilly", "de Roye"),
    *("de Nesle", "de Mailly", "de Saveuse", "de Fiennes", "de Longueval", "de Gamaches", "de Ham"),
    *("d'Ailly", "d'Airaines", "d'Auxi", "de Conty", "de Querrieu", "de Rubempré", "de Bazentin"),
    *("the Red", "the Younger", "the Fleming", "the Silent", "the Tall", "Longspur", "Ironhand"),
)


def period_names(shuffle: Callable[[Sequence[str]], list[str]]) -> Iterator[str]:
    """Every pairing once, with no given name or byname repeated until it must be."""
    styles, bynames = shuffle(_STYLES), shuffle(_BYNAMES)
    for shift in range(len(bynames)):
        paired = zip(styles, bynames[shift:] + bynames[:shift], strict=False)
        yield from shuffle([f"{style} {byname}" for style, byname in paired])
