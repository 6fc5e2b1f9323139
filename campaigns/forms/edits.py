"""The one rule for a form that edits a row, on the site and in the admin.

A save changes only the fields that this person changed. If someone else has changed one of those
since the form was opened, it is held back once, and both values are shown.

The hidden `base` holds a fingerprint of each field as it was opened. A script sends none, and so
sets every field.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.forms.widgets import ChoiceWidget
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.text import Truncator

from campaigns.text import tidy_text

STALE = "stale"


class Base(forms.CharField):
    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(label="", required=False)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


class Merging(forms.BaseForm):
    """For a form with a `base` field. Validate it under the lock, with `initial` read there."""

    # Fields that mean something only together, such as a date and its zone.
    together: Sequence[Sequence[str]] = ()

    @property
    def is_stale(self) -> bool:
        return self.has_error("__all__", STALE)

    def note_base(self) -> None:
        """Call it once the fields and their initial values are all there."""
        self.initial["base"] = urlencode(
            {name: _fingerprint(self._stored(name)) for name in self._edited()}
        )

    def full_clean(self) -> None:
        sent = self.data.get(self.add_prefix("base")) if "base" in self.fields else None
        if not sent:
            return super().full_clean()
        base = dict(parse_qsl(sent))
        touched = self._with_partners(changes_in(self.data, self.add_prefix("base")))
        # Django gives a disabled field its initial value, whatever was sent.
        kept = [self.fields[name] for name in self._edited() if name not in touched]
        for field in kept:
            field.disabled = True
        super().full_clean()
        # It is remembered, and must not count someone else's change as this person's.
        vars(self).pop("changed_data", None)
        self.changed_data = list(self.changed_data)
        for field in kept:
            field.disabled = False
        # Deleting an inline row replaces all of it.
        replaced = base.keys() & self.fields.keys() if self._typed("DELETE") else touched
        for name in sorted(replaced, key=list(base).index):
            self._hold_back_a_clash(name, base)
        # The form may have gained or lost fields since it was opened.
        shown = {name: _fingerprint(self._typed(name)) for name in self._edited()}
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data[self.add_prefix("base")] = urlencode(  # type: ignore[index]
            {name: base.get(name, as_sent) for name, as_sent in shown.items()}
        )
        return None

    def _hold_back_a_clash(self, name: str, base: dict[str, str]) -> None:
        """It also brings `base` up to date, so that a second save goes through."""
        typed = self._typed(name)
        if name not in self.fields:
            self.add_error(None, clash(name, typed, None))
            return
        stored = self._stored(name)
        if _fingerprint(stored) not in (base[name], _fingerprint(typed)):
            field = self[name]
            self.add_error(None, clash(field.label, _worded(field, typed), _worded(field, stored)))
        base[name] = _fingerprint(stored)

    def _typed(self, name: str) -> list[str]:
        return _sent(self.data, self.add_prefix(name))

    def _edited(self) -> list[str]:
        """An inline row's box for deleting it is no part of the row."""
        fields = ((name, field) for name, field in self.fields.items() if name != "DELETE")
        return [name for name, field in fields if not (field.widget.is_hidden or field.disabled)]

    def _with_partners(self, touched: Iterable[str]) -> set[str]:
        names, opened = set(touched), dict(parse_qsl(self.data[self.add_prefix("base")]))
        for first, *rest in self.together:
            if not (first in names or self._typed(first)):
                # The rest say nothing without it, and a script may have chosen them.
                names -= set(rest)
            elif names & {first, *rest}:
                names |= opened.keys() & {first, *rest}
        return names

    def _stored(self, name: str) -> list[str]:
        """What a browser would send for a field that nobody had touched."""
        field = self.fields[name]
        value, widget = self.get_initial_for_field(field, name), field.widget
        if isinstance(widget, forms.CheckboxInput):
            return ["on"] if value else []
        if isinstance(widget, forms.MultiWidget):
            pieces: Any = widget.decompress(field.prepare_value(value))
            parts = zip(widget.widgets, pieces, strict=True)
            return _tidied(part.format_value(piece) for part, piece in parts)
        shown = widget.format_value(field.prepare_value(value))
        return _tidied(shown if isinstance(shown, list) else [shown])


def changes_in(data: Mapping[str, Any], base_name: str) -> dict[str, list[str]]:
    """What was typed into each field that is no longer as it was opened."""
    prefix = base_name.removesuffix("base")
    opened = parse_qsl(data.get(base_name, "")[:4000])
    sent = ((name, _sent(data, prefix + name), before) for name, before in opened)
    return {name: typed for name, typed, before in sent if _fingerprint(typed) != before}


def writing_at_stake(*texts: tuple[object, str]) -> dict[str, str]:
    """For a deletion's `at_stake`: each label with its text, under a key that changes with them."""
    return {
        _fingerprint([f"{label}: {text}"]): f"{label}: {Truncator(text).chars(140)}"
        for label, text in texts
        if text
    }


def clash(label: object, yours: list[str], theirs: list[str] | None) -> forms.ValidationError:
    """With no `theirs`, the field or its row has gone from the form."""
    context = {"label": str(label).replace("_", " "), "yours": yours, "theirs": theirs}
    return forms.ValidationError(render_to_string("campaigns/forms/clash.html", context), STALE)


def _sent(data: Mapping[str, Any], name: str) -> list[str]:
    """The admin sends a date and its time as two numbered fields."""
    names = (name, f"{name}_0", f"{name}_1")
    if isinstance(data, QueryDict):
        return _tidied(value for one in names for value in data.getlist(one))
    return _tidied(map(data.get, names))


def _tidied(values: Iterable[object]) -> list[str]:
    return [text for value in values if value is not None and (text := tidy_text(str(value)))]


def _fingerprint(values: list[str]) -> str:
    return hashlib.sha256(ascii(sorted(values)).encode()).hexdigest()[:12]


def _worded(field: forms.BoundField, values: list[str]) -> list[str]:
    widget = getattr(field.field.widget, "widget", field.field.widget)
    if isinstance(widget, forms.CheckboxInput):
        return ["Yes" if values else "No"]
    if isinstance(widget, ChoiceWidget):
        labels = {str(value): str(label) for value, label in widget.choices}
        return [labels.get(value, value) for value in values or [""]]
    return values
