"""A form that is saved from an old page."""

from datetime import time
from html.parser import HTMLParser

from django import forms

from games.infra.forms.editing import MergeEditsMixin

STORED = {"name": "Ring", "about": "One\nTwo", "size": 4, "listed": True, "at": time(8), "pace": "slow"}


class Terms(MergeEditsMixin, forms.Form):
    name = forms.CharField()
    about = forms.CharField(required=False)
    listed = forms.BooleanField(required=False)
    at = forms.TimeField(required=False, widget=forms.TimeInput(format="%H:%M"))

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.fields["size"] = forms.IntegerField()
        self.fields["pace"] = forms.ChoiceField(
            choices={"slow": "By post", "live": "Live", "any": "Any"}, widget=forms.RadioSelect
        )


def filled(form, **typed):
    """What a browser sends of the drawn form."""
    fields = {}

    class Inputs(HTMLParser):
        def handle_starttag(self, tag, attributes):
            found = dict(attributes)
            ticks = found.get("type") in ("checkbox", "radio")
            if tag == "input" and ("checked" in found or not ticks):
                fields[found["name"]] = found.get("value", "on" if ticks else "").replace("\n", "\r\n")

    Inputs().feed(str(form))
    return {name: value for name, value in (fields | typed).items() if value is not None}


def test_only_what_the_user_changed_is_applied():
    newer = {"name": "Belt", "about": "Three", "size": 4, "listed": False, "at": None, "pace": "live"}
    form = Terms(filled(Terms(initial=STORED), size="6"), initial=newer)
    assert form.is_valid()
    assert form.cleaned_data == newer | {"size": 6}
    assert form.edited == ["size"]


def test_a_box_can_be_unticked_and_a_field_emptied():
    form = Terms(filled(Terms(initial=STORED), listed=None, at=""), initial=STORED | {"size": 5})
    assert form.is_valid()
    assert form.cleaned_data == STORED | {"size": 5, "listed": False, "at": None}


def test_a_conflict_shows_both_values_and_a_second_save_settles_it():
    newer = STORED | {"name": "Belt", "pace": "live", "size": 5}
    form = Terms(filled(Terms(initial=STORED), name="Halo", pace="any"), initial=newer)
    assert set(form.errors) == {"name", "pace"}
    assert form.errors["name"][0].endswith("It is now: Belt")
    assert form.errors["pace"][0].endswith("It is now: Live")

    again = Terms(filled(form), initial=newer)
    assert again.is_valid()
    assert again.cleaned_data == newer | {"name": "Halo", "pace": "any"}


def test_the_same_change_made_twice_is_no_conflict():
    form = Terms(filled(Terms(initial=STORED), name="Belt"), initial=STORED | {"name": "Belt"})
    assert form.is_valid()
    assert form.edited == []


def test_bad_input_keeps_its_own_error():
    form = Terms(filled(Terms(initial=STORED), size="many"), initial=STORED)
    assert form.errors == {"size": ["Enter a whole number."]}
    assert filled(form)["size"] == "many"
