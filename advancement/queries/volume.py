"""The chronicle, in the campaign's book."""

from collections.abc import Iterator

from advancement.queries.annals import told_of
from advancement.queries.world import chronicle_in_batches
from campaigns.access import Viewer
from campaigns.book.kinds import Passage, Piece, Style, Volume
from campaigns.models import Campaign


def _chronicle(campaign: Campaign) -> Iterator[Piece]:
    chapter = None
    for entry in (one for batch in chronicle_in_batches(Viewer(campaign)) for one in batch):
        told = told_of(entry)
        if told.where != chapter:
            yield Passage(Style.CHAPTER, chapter := told.where)
        yield Passage(Style.PROSE if entry.argument_id else Style.DOCUMENT, entry.text)
        about = " and ".join(one.name for one in (entry.character, entry.contact) if one)
        yield Passage(Style.NOTE, " · ".join(filter(None, [about, told.byline])))


VOLUME = Volume("The chronicle", 10, _chronicle)
