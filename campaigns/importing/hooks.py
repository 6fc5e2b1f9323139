"""A game's part in bringing a campaign in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from campaigns.models import Campaign, User

if TYPE_CHECKING:
    from campaigns.importing.document import Document


@dataclass
class Arrival:
    """A campaign that is being written, which nobody can see yet."""

    campaign: Campaign
    document: "Document"
    # By table, the new id for each old one, or None if the row is left out.
    ids: dict[str, dict[int, Any]] = field(default_factory=dict)
    # Sentences for its GM.
    notes: list[str] = field(default_factory=list)
    # Call it between transactions. It lets other writers in, and shows that the import lives.
    rest: Callable[[], None] = lambda: None


@dataclass(frozen=True)
class Importing:
    """Its tables and columns are those that it exports, each after any that it must point to."""

    # By table and column: see `Table.shapes`. It may name a key that is no column.
    shapes: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # Refuses rows that would not hang together. It never judges whether play was by the rules.
    verify: Callable[["Document"], None] = lambda document: None
    # By table: turns a row into its model's columns. Its links are still the old ids.
    amend: Mapping[str, Callable[[dict[str, Any], Arrival], None]] = field(default_factory=dict)
    # Works out what no archive holds, once every row is in.
    finish: Callable[[Arrival], None] = lambda arrival: None
    # Called under the lock, before a stand-in's rows pass to an account, to settle any clash.
    claimed: Callable[[Campaign, User, User], None] = lambda campaign, stand_in, user: None
    # For each of its annals, the table whose ids it uses.
    annals: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Heirloom:
    """Something that a new campaign can take from another."""

    name: str
    label: str
    # Takes the old campaign, the new one, and its GM.
    copy: Callable[[Campaign, Campaign, User], None]
