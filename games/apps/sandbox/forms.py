from django import forms


class StartForm(forms.Form):
    start = forms.IntegerField(min_value=0)


class LineForm(forms.Form):
    """Names a line, and the seat whose view of it is shown."""

    line = forms.CharField(max_length=20_000)
    seat = forms.IntegerField(min_value=0, required=False)


class ActionForm(LineForm):
    move = forms.CharField(max_length=200, required=False)
    undo = forms.BooleanField(required=False)
    choose = forms.BooleanField(required=False)  # The last move's dice and cards, given as `chosen`.
    shuffle = forms.BooleanField(required=False)
