"""Forms that edit stored values, which may have changed since the page was drawn."""

from typing import Any

from django import forms
from django.utils.text import normalize_newlines
from django.utils.translation import gettext_lazy

CHANGED = gettext_lazy(
    "This was changed elsewhere after you opened the page. Save again to replace it with yours. "
    "It is now: %(newer)s"
)
EMPTIED = gettext_lazy("This was emptied elsewhere after you opened the page. Save again to put yours in.")


class MergeEditsMixin(forms.BaseForm):
    """Keeps a save from an old page from undoing newer work.

    The form's `initial` must hold what is stored now, also when the form is bound. Each field is drawn with
    a hidden copy of the value that it showed, and on a save:

    - A field that the user left alone takes the stored value, before any cleaning.
    - A field that both the user and someone else changed, differently, gets an error with the code
      "conflict". The form then shows both values, and saving it again replaces the stored one.

    A field that is sent without its hidden copy counts as sent from a fresh page.
    """

    edited: list[str]  # After validation: the fields whose value differs from the stored one.

    def __getitem__(self, name: str) -> forms.BoundField:
        field = super().__getitem__(name)
        field.field.show_hidden_initial = True  # Not in __init__, after which subclasses add more fields.
        # Otherwise Back would put an old value into the field, beside a hidden copy that says it is fresh.
        field.field.widget.attrs.setdefault("autocomplete", "off")
        return field

    def full_clean(self) -> None:
        conflicts = self._merge() if self.is_bound else []
        super().full_clean()
        for field in conflicts:
            newer = _display_value(field)
            message = CHANGED if newer else EMPTIED
            self.add_error(field.name, forms.ValidationError(message, "conflict", {"newer": newer}))

    def _merge(self) -> list[forms.BoundField]:
        """Bring the form's data up to date with what is stored, and return the fields in conflict."""
        data = dict(self.data.items())
        conflicts, self.edited = [], []
        for field in self:
            stored = field.field.prepare_value(field.initial)
            shown = data.get(field.html_initial_name, stored)
            if _same(field, field.data, shown) or _same(field, field.data, stored):
                data[field.html_name] = stored
            else:
                self.edited.append(field.name)
                if not _same(field, shown, stored):
                    conflicts.append(field)
            data[field.html_initial_name] = stored
        self.data = data
        return conflicts


def _same(field: forms.BoundField, one: Any, other: Any) -> bool:
    def parse(value: Any) -> Any:
        # Browsers send each line break as CR LF, whatever the page held.
        return field.field.to_python(normalize_newlines(value).strip() if isinstance(value, str) else value)

    try:
        return bool(parse(one) == parse(other))
    except forms.ValidationError:
        return False


def _display_value(field: forms.BoundField) -> str:
    """The stored value as the field would show it. One with several lines starts on a line of its own."""
    if isinstance(field.field, forms.ChoiceField):
        labels = {str(choice.data["value"]): str(choice.data["label"]) for choice in field.subwidgets}
        return labels.get(str(field.initial), "")
    text = field.field.widget.format_value(field.initial) or ""
    return f"\n{text}" if "\n" in text else text
