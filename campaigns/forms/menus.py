"""A menu too long to list becomes a box for a name, with suggestions. It still takes ids."""

from typing import Any

from django import forms

from campaigns.refusal import Refusal
from campaigns.search.names import Menu
from campaigns.text import tidy_line, whole_number


class Typed(str):
    """A name, which may look like an id."""


class NameBox(forms.TextInput):
    """A hidden field beside it says that a name was sent, and not an id."""

    template_name = "campaigns/forms/name_box.html"

    def __init__(self, menu: Menu, placeholder: str) -> None:
        super().__init__({"autocomplete": "off", "dir": "auto", "placeholder": placeholder})
        self.menu = menu

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        value = data.get(name)
        return Typed(tidy_line(value or "")) if data.get(f"{name}_by") == "name" else value

    def format_value(self, value: Any) -> str:
        return (
            value if isinstance(value, Typed) else self.menu.label_of(whole_number(str(value)) or 0)
        )

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        suggested = {"list": f"{attrs['id']}_names", "data-suggests": self.menu.url}
        return super().get_context(name, value, attrs | suggested)


class NamedRow(forms.Field):
    """It turns a name into an id, and leaves the rest to the field that it stands for."""

    def __init__(self, by_id: forms.Field, menu: Menu, if_empty: str) -> None:
        box = NameBox(menu, if_empty or "Type a name")
        super().__init__(label=by_id.label, help_text=by_id.help_text, required=False)
        self.widget, self.by_id, self.menu = box, by_id, menu

    def prepare_value(self, value: Any) -> Any:
        return self.by_id.prepare_value(value)

    def clean(self, value: Any) -> Any:
        return self.by_id.clean(
            id_named(self.menu, value) if value and isinstance(value, Typed) else value
        )


def id_named(menu: Menu, name: str) -> int:
    try:
        return menu.find(name)
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal), refusal.code) from None


def ask_by_name(form: forms.BaseForm, name: str, menu: Menu, if_empty: str = "") -> None:
    """For a field whose menu `is_long`. `if_empty` says what an empty box means."""
    field = form.fields[name]
    form.fields[name] = NamedRow(field, menu, if_empty or getattr(field, "empty_label", ""))
