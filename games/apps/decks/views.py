from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import ensure_user
from accounts.http import SignedInRequest
from games.apps.decks import services, sharing
from games.apps.decks.display import Entry, as_text, summarise
from games.apps.decks.forms import FilterForm, NameForm, NewDeckForm, OpeningForm, TextForm
from games.apps.decks.models import MAX_NAME, Deck
from games.apps.tables import hooks
from games.titles.planetoria.rules import GAME
from games.titles.planetoria.rules.decks import KINDS, STARTERS, read_deck
from games.titles.planetoria.rules.opening import suggested, write_opening
from games.titles.planetoria.rules.sets import NEWEST


def index(request: HttpRequest) -> HttpResponse:
    """A POST makes a deck: empty, from a pasted list, or as a copy of a starter or of another deck."""
    form = NewDeckForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        name, text = form.cleaned_data["name"] or _("My deck"), form.cleaned_data["text"]
        try:
            return redirect(services.create_deck(ensure_user(request), name, text, form.opening()))
        except services.DeckRefused as refusal:
            form.add_error(None, str(refusal))
    return _index_page(request, form)


@require_safe
def shared(request: HttpRequest, cards: str) -> HttpResponse:
    copies = sharing.copies_in(cards)
    if copies is None or copies.total() > services.MAX_DRAFT:
        messages.warning(request, _("That link to a deck is damaged. Ask for it again."))
        return redirect("decks:index")
    name = " ".join(filter(str.isprintable, request.GET.get("name", "").split()))[:MAX_NAME]
    context = {"name": name or _("Shared deck"), "summary": summarise(copies), "text": as_text(copies)}
    return render(request, "decks/shared.html", context)


@require_safe
@login_required
def builder(request: SignedInRequest, pk: int) -> HttpResponse:
    return _builder_page(request, _own_deck(request, pk))


@require_POST
@login_required
def change_cards(request: SignedInRequest, pk: int) -> HttpResponse:
    if request.htmx and not request.user.decks.filter(pk=pk).exists():
        return HttpResponse(
            _("This deck has been deleted."), status=404, content_type="text/plain; charset=utf-8"
        )
    deck = _own_deck(request, pk)
    button, change = ("add", 1) if "add" in request.POST else ("drop", -1)
    card = NEWEST.get(request.POST.get(button, ""))
    if card is None:
        raise Http404("There is no such card.")
    try:
        services.change_copies(deck, card, change)
    except services.DeckRefused as refusal:
        return _builder_page(request, deck, refusal=str(refusal))
    if request.htmx:
        return _builder_page(request, deck)
    return redirect(f"{deck.get_absolute_url()}?{request.GET.urlencode()}#card-{card.slug}")


@require_POST
@login_required
def replace_text(request: SignedInRequest, pk: int) -> HttpResponse:
    with transaction.atomic():
        if (deck := request.user.decks.select_for_update().filter(pk=pk).first()) is None:
            rescued = NewDeckForm({"text": request.POST.get("text", "")})
            rescued.add_error(None, _("That deck has been deleted. You can make a new one from your list."))
            return _index_page(request, rescued, status=404)
        form = TextForm(request.POST, initial={"text": as_text(deck.copies)})
        if form.is_valid():
            deck.text = form.cleaned_data["text"]
            deck.save(update_fields=["text"])
    if form.errors:
        return _builder_page(request, deck, text_form=form)
    messages.success(
        request,
        _("The list is saved.") if form.edited else _("You changed nothing, so the deck stays as it was."),
    )
    return redirect(deck)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def opening(request: SignedInRequest, pk: int) -> HttpResponse:
    """Until one is saved, the form starts from the suggested opening."""
    deck = _own_deck(request, pk)
    copies = deck.copies
    start = deck.placements or suggested([NEWEST[slug] for slug in sorted(copies.elements())])
    form = OpeningForm(copies, request.POST if request.method == "POST" else None, opening=start)
    if "clear" not in request.POST and not form.is_valid():
        return render(request, "decks/opening.html", {"deck": deck, "form": form})
    deck.opening = "" if "clear" in request.POST else write_opening(form.opening())
    deck.save(update_fields=["opening"])
    if deck.opening:
        messages.success(request, _("The opening is saved. At your next table, “My opening” lays it out."))
    else:
        messages.success(request, _("This deck has no opening of its own, so the table will suggest one."))
    return redirect(deck)


@require_POST
@login_required
def rename(request: SignedInRequest, pk: int) -> HttpResponse:
    deck = _own_deck(request, pk)
    form = NameForm(request.POST, initial={"name": deck.name})
    if form.is_valid():
        try:
            services.rename(deck, form.cleaned_data["name"])
            return redirect(deck)
        except services.DeckRefused as refusal:
            form.add_error("name", str(refusal))
    return _builder_page(request, deck, name_form=form)


@require_POST
@login_required
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    deck = _own_deck(request, pk)
    deck.delete()
    messages.success(
        request, _("“%(name)s” is deleted. Games that use it keep their own copy.") % {"name": deck.name}
    )
    return redirect("decks:index")


def _own_deck(request: SignedInRequest, pk: int) -> Deck:
    return get_object_or_404(Deck, pk=pk, owner=request.user)


def _index_page(request: HttpRequest, form: NewDeckForm, status: int = 200) -> HttpResponse:
    own = request.user.decks.all() if request.user.is_authenticated else []
    context = {
        "form": form,
        "rules_url": hooks.rules_url.ask(GAME.slug),
        "decks": [(deck, summarise(deck.copies)) for deck in own],
        "starters": [
            (_(name), _(starter.plan), as_text(copies := read_deck(starter.text, NEWEST)), summarise(copies))
            for name, starter in STARTERS.items()
        ],
    }
    return render(request, "decks/index.html", context, status=status)


def _builder_page(request: SignedInRequest, deck: Deck, **refused: Form | str) -> HttpResponse:
    copies, filters = deck.copies, FilterForm(request.GET)
    card_set = filters.card_set()
    # A card that the chosen set lacks is listed while it is in the deck, so that it can be taken out.
    listed = (card_set.get(slug, card) for slug, card in NEWEST.items() if slug in card_set or copies[slug])
    cards = sorted(listed, key=lambda card: KINDS.index(card.kind))
    context = {
        "deck": deck,
        "summary": summarise(copies, card_set),
        "link": copies and request.build_absolute_uri(sharing.path_of(deck.name, copies)),
        "filters": filters,
        "pool": [
            Entry(card, copies[card.slug]) for card in cards if filters.matches(card, copies[card.slug])
        ],
        "name_form": NameForm(initial={"name": deck.name}),
        "text_form": TextForm(initial={"text": as_text(deck.copies)}),
    }
    return render(request, "decks/builder.html", context | refused)
