"""What the API reads. No card that is not turned is here, but for the reader's own hand."""

from joust.views.reads import draws, jousts, knights, stands, tournaments, wagers

MODULES = (knights, jousts, wagers, tournaments, draws, stands)
