"""A GM's moves on a game session."""

from django.utils import timezone

from advancement.forms.running import (
    NotesForm,
    PastSessionForm,
    PhaseForm,
    PicksForm,
    SessionForm,
    billing_of,
)
from advancement.queries import warnings
from advancement.queries.arguments import arguments_of
from advancement.services import reminding, sessions
from advancement.views.finders import SESSION
from campaigns.forms.edits import writing_at_stake
from campaigns.moves import CAMPAIGN, Deletion, Edit, Move

new_session = Move(
    CAMPAIGN / "sessions/new",
    form=SessionForm,
    initial=lambda at: {"time_zone": timezone.get_current_timezone_name()},
    service=sessions.create_session,
    heading="Plan a game session",
    lead="It starts with the last one's prompts, or the standard eight if it is the first.",
    button="Plan it",
    back="sessions",
)

record_session = Move(
    CAMPAIGN / "sessions/record",
    form=PastSessionForm,
    initial=new_session.initial,
    service=sessions.record_session,
    heading="Record a past session",
    lead="For one that you have already played. It is closed from the start, and nobody is mailed.",
    button="Record it",
    back="sessions",
)

edit_session = Edit(
    SESSION / "edit",
    form=SessionForm,
    edits=billing_of,
    service=sessions.update_session,
    heading="Title and date",
)


change_phase = Move(
    SESSION / "phase",
    form=PhaseForm,
    initial=lambda at: {"phase": at.query.get("phase", at.row.phase)},
    at_stake=lambda at: warnings.of_ending_phase(at.row),
    service=sessions.move_to_phase,
    heading="Move to another phase",
    button="Move on",
)

pick_prompts = Move(
    SESSION / "prompts",
    form=PicksForm,
    service=sessions.pick_prompts,
    heading="Pick the prompts",
    lead="The next game session will start with the same picks.",
    template="advancement/moves/picks.html",
)

remind = Move(
    SESSION / "remind",
    "remind_arguers",
    offered=lambda at: at.row.takes_arguments,
    service=reminding.remind_players,
    heading="Remind the players?",
    lead="Those with a prompt to answer, or an argument to rework or roll for, get a mail. A game "
    "session can send one reminder a day.",
    button="Remind them",
    notice="A reminder is on its way to {made}.",
)

write_notes = Edit(
    SESSION / "notes",
    form=NotesForm,
    service=sessions.write_notes,
    heading="Private notes",
    notice="Your notes are saved.",
)

delete_session = Deletion(
    SESSION / "delete",
    offered=lambda at: not (arguments_of(at.row).exists() or at.row.entries.exists()),
    at_stake=lambda at: writing_at_stake(("Private notes", at.row.notes)),
    service=sessions.delete_session,
    lead="Its notes go with it, and hooks that were planned for it are open again.",
    notice="{row} is deleted.",
    leads_to="sessions",
    context=lambda at: {"subject": "advancement/moves/entries_in.html"},
)
