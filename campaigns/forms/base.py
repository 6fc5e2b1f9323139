import secrets
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django import forms
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model
from django.forms.renderers import TemplatesSetting
from django.http import Http404

from campaigns import limits
from campaigns.forms.edits import Base, Merging
from campaigns.text import tidy_line, tidy_text

Row = TypeVar("Row", bound=Model)
DOCUMENT_HINT = "Headings (#) and lists (- or 1.) work here."


class Renderer(TemplatesSetting):
    form_template_name = "campaigns/forms/form.html"
    field_template_name = "campaigns/forms/field.html"


class Line(forms.CharField):
    """Its `limit` is its service's. With a `maxlength`, a browser would silently cut a paste."""

    # For one that holds a number, the least and the most.
    span: tuple[int, int] | None = None

    def __init__(
        self,
        label: str,
        help_text: str = "",
        placeholder: str = "",
        limit: int | None = limits.NAME_CHARACTERS,
    ) -> None:
        super().__init__(label=label, help_text=help_text, required=False, strip=False)
        self.limit = limit
        self.widget.attrs |= {"autocomplete": "off", "dir": "auto"}
        if placeholder:
            self.widget.attrs["placeholder"] = placeholder

    def to_python(self, value: Any) -> str:
        return tidy_text(super().to_python(value) or "")


class Text(Line):
    widget = forms.Textarea

    def __init__(
        self,
        label: str,
        help_text: str = "",
        placeholder: str = "",
        rows: int = 4,
        limit: int | None = limits.POST_CHARACTERS,
    ) -> None:
        super().__init__(label, help_text, placeholder, limit)
        self.widget.attrs["rows"] = rows


class Lines(Line):
    """A repeated field: one line for each time that it is sent."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> Any:
        return [tidy_line(one) for one in value or ()]


class Number(forms.IntegerField):
    """Its `span` is its service's, which refuses a number outside it in the game's own words."""

    def __init__(self, label: str, span: tuple[int, int], **options: Any) -> None:
        super().__init__(label=label, **options)
        self.span = span


class RowId(forms.IntegerField):
    """The id of a row, whose existence and owner a service checks."""

    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False, max_value=2**62, min_value=0)
        self.widget = forms.HiddenInput()


class Warned(forms.Field):
    """The keys of what a confirmation said was at stake. None from a script, which was not told."""

    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(label="What its page said was at stake", required=False)

    def to_python(self, value: Any) -> set[str] | None:
        return None if value is None else set(value.split())


def new_key() -> str:
    return secrets.token_urlsafe(16)


class MoveForm(Merging, forms.Form):
    """Every form's two optional fields: see docs/addresses.md.

    A form declares all its fields, since the API's schema is made from the class. Its constructor
    may narrow a field's choices, or drop one that this person has no use for.
    """

    key = forms.CharField(required=False, strip=False, initial=new_key, widget=forms.HiddenInput)
    seen = forms.IntegerField(required=False, min_value=0, widget=forms.HiddenInput)

    use_required_attribute = False
    # Hidden fields that a page places by itself, so that a refusal can renew them.
    placed_apart: tuple[str, ...] = ("key", "seen", "base", "confirm", "warned")
    # For a form that `edits` a row: reads that row again.
    reread: Callable[[], None] | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = dict(self.initial)

    def edits(self, row: Row, values_of: Callable[[Row], Mapping[str, Any]]) -> None:
        """Fills the form from a row, and makes a save change only what this person changed."""

        def reread() -> None:
            read_again(row)
            self.initial.update(values_of(row))

        self.reread = reread
        self.fields["base"] = Base()
        self.initial.update(values_of(row))
        self.note_base()

    def narrow(self, name: str, offered: Any) -> None:
        """Gives a field its rows, or its choices."""
        field = self.fields[name]
        setattr(field, "queryset" if hasattr(field, "queryset") else "choices", offered)

    def answers(self) -> dict[str, Any]:
        """The keywords for the move's service."""
        return dict(self.cleaned_data)

    @property
    def warned_of(self) -> set[str] | None:
        return getattr(self, "cleaned_data", {}).get("warned")

    def values(self, *names: str) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in names}

    def resend_with(self, **values: object) -> None:
        """Changes what the hidden fields hold when a refused form is shown again."""
        data = self.data.copy()  # type: ignore[attr-defined]
        for name, value in values.items():
            data[name] = value
        self.data = data

    def sentences(self) -> list[str]:
        """Every error, each naming its field."""
        return [
            f"{self[name].label}: {error}" if name in self.fields else str(error)
            for name, errors in self.errors.items()
            for error in errors
        ]


def attributes(*names: str) -> Callable[[Model], dict[str, Any]]:
    """For `MoveForm.edits`, where the fields are named as the row's own."""
    return lambda row: {name: getattr(row, name) for name in names}


class ConfirmationForm(MoveForm):
    """For a move that has something `at_stake`, and nothing to type."""

    warned = Warned()


def read_again(row: Model) -> None:
    try:
        row.refresh_from_db()
    except ObjectDoesNotExist:
        raise Http404 from None
