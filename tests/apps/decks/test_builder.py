import pytest

from accounts.deletion import delete_account
from games.apps.decks import services
from games.apps.decks.models import Deck
from games.apps.tables import play, seating
from games.apps.tables.kits import kits_of
from games.apps.tables.starting import Player, start_table
from games.titles.planetoria.rules import GAME
from games.titles.planetoria.rules.sets import SETS
from tests.playing import fresh, seat_view

SKARN = GAME.kits["Skarn Raid"]


@pytest.fixture
def deck(client, ada):
    client.force_login(ada)
    return services.create_deck(ada, "Raiders", SKARN)


def post(client, deck, action, **data):
    response = client.post(f"/decks/{deck.pk}/{action}/", data, follow=True)
    deck.refresh_from_db()
    return response.text


def test_a_visitor_sees_the_starters(client, db):
    page = client.get("/decks/").text
    assert all(name in page for name in GAME.kits)


def test_a_visitor_who_makes_a_deck_becomes_a_guest(client, db):
    page = client.post("/decks/", follow=True).text
    assert Deck.objects.get(name="My deck").owner.is_guest
    assert "A deck needs exactly one planet, and this one has none." in page


def test_a_copy_gets_a_name_of_its_own(client, deck):
    for name in ("raiders", "Skarn Raid", "Raiders"):
        client.post("/decks/", {"name": name, "text": deck.text})
    assert [d.name for d in Deck.objects.all()] == ["Raiders", "raiders 2", "Raiders 3", "Skarn Raid 2"]
    assert {d.text for d in Deck.objects.all()} == {SKARN}


def test_adding_and_removing_keeps_running_points_and_messages(client, deck):
    page = post(client, deck, "cards", add="worldbreaker")
    assert "The ships add up to 33 level points, and the limit is 30." in page
    assert "Worldbreaker has 2 copies, and the limit at level 3 is 1." in page
    assert "Ready to play" in post(client, deck, "cards", drop="worldbreaker")
    post(client, deck, "cards", drop="picket")
    assert deck.text == SKARN


def test_a_new_planet_replaces_the_old(client, deck):
    post(client, deck, "cards", add="umbra")
    assert deck.text == SKARN.replace("Cinder", "Umbra")


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("kind=ship&species=Veyl&level=3", ["phantom", "eclipse", "revenant"]),
        ("search=FUSE&cards=1", ["great-hive", "graft"]),
        ("owned=on&level=3", ["worldbreaker", "warlord", "firestorm"]),
        ("kind=planet&level=nine", ["halcyon", "cinder", "verdance", "umbra"]),
        ("search=no such card", []),
    ],
)
def test_filters(client, deck, query, shown):
    assert [entry.card.slug for entry in client.get(f"/decks/{deck.pk}/?{query}").context["pool"]] == shown


def test_a_pasted_list_is_stored_in_its_normal_form(client, deck):
    post(client, deck, "text", text="3X picket\r\n\r\nHALCYON\r\n")
    assert deck.text == "1 Halcyon\n3 Picket\n"


def test_a_refused_list_is_handed_back_and_the_deck_kept(client, deck):
    page = post(client, deck, "text", text="\n3 <b>Pickett")
    assert "Line 2: no card is called “&lt;b&gt;Pickett”. Did you mean Picket?" in page
    assert "3 &lt;b&gt;Pickett</textarea>" in page
    assert deck.text == SKARN


def test_a_draft_has_a_largest_size(client, deck):
    assert "at most 200 cards" in post(client, deck, "text", text="201 Picket")
    post(client, deck, "text", text="200 Picket")
    assert "at most 200 cards" in post(client, deck, "cards", add="dart")
    assert deck.text == "200 Picket\n"


def test_an_account_keeps_a_hundred_decks(client, deck):
    Deck.objects.bulk_create(Deck(owner=deck.owner, name=str(n)) for n in range(services.MAX_DECKS - 1))
    assert "You can keep 100 decks" in client.post("/decks/").text
    assert Deck.objects.count() == services.MAX_DECKS


def test_renaming(client, deck):
    assert "already" in post(client, deck, "rename", name="veyl shadows")
    assert "required" in post(client, deck, "rename", name="  ")
    assert "&lt;i&gt;RAIDERS" in post(client, deck, "rename", name="<i>RAIDERS")
    assert deck.name == "<i>RAIDERS"


def test_deleting(client, deck):
    client.post(f"/decks/{deck.pk}/delete/")
    assert not Deck.objects.exists()


def test_a_deck_is_its_owners_secret(client, deck, ben):
    client.force_login(ben)
    assert client.get(f"/decks/{deck.pk}/").status_code == 404
    for action in ("cards", "text", "rename", "delete"):
        assert client.post(f"/decks/{deck.pk}/{action}/", {"add": "dart", "name": "x"}).status_code == 404
    assert "Raiders" not in client.get("/decks/").text


def test_a_draft_is_listed_last_at_a_table_and_says_what_to_change(client, deck):
    services.create_deck(deck.owner, "Draft", "3 Picket\n")
    services.create_deck(deck.owner, "Empty", "")
    choices = client.get("/tables/new/?game=planetoria").context["form"].fields["kit"].choices
    assert [name for name, _label in choices] == ["Raiders", *GAME.kits, "Needs changes first"]
    assert choices[-1][1] == [("Draft", "Draft")]
    page = client.post("/tables/new/", {"game": "planetoria", "seats": 2, "kit": "Draft"})
    assert "“Draft” cannot be played here. A deck needs exactly one planet" in page.text


def test_a_deck_with_a_newer_card_says_so_at_a_table_of_set_1(client, deck, ben):
    post(client, deck, "text", text=(text := SKARN.replace("Warlord", "Ravager")))
    refusal = "“Raiders” cannot be played here. Ravager is not in this card set."
    new = {"game": "planetoria", "seats": 2, "kit": "Raiders", "option_cards": "1"}
    assert refusal in client.post("/tables/new/", new).text
    table = seating.open_table(ben, "planetoria", 2, {"cards": "1"})
    assert refusal in client.post(f"/tables/{table.code}/join/", {"kit": "Raiders"}, follow=True).text
    assert deck.text == text


def test_decks_go_with_their_account(deck):
    delete_account(deck.owner)
    assert not Deck.objects.exists()


def test_editing_a_deck_changes_no_game(client, deck):
    table = start_table("planetoria", [Player(deck.owner, kit=deck.text), Player(bot="easy")])
    post(client, deck, "cards", add="umbra")
    client.post(f"/decks/{deck.pk}/delete/")
    assert fresh(table).seated[0].kit == SKARN
    assert seat_view(table, 0).view.own.planet.cards == ("cinder",)


def test_a_german_reader_sees_and_edits_a_german_list_of_what_is_stored_in_english(client, deck):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    shown = client.get(deck.get_absolute_url()).context["text_form"]["text"].value()
    assert "2 Plünderer" in shown
    edit = {"initial-text": shown, "text": shown.replace("2 Plünderer", "2 Huelse")}
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"  # A change of language is no conflicting edit.
    assert "The list is saved." in post(client, deck, "text", **edit)
    assert "2 Husk" in deck.text
    assert "Plunderer" not in deck.text


def test_a_deck_cannot_take_a_starters_name_in_any_language(ada):
    assert services.create_deck(ada, "Raubzug der Skarn", SKARN).name == "Raubzug der Skarn 2"


def test_the_builder_can_check_a_deck_against_set_1(client, deck):
    post(client, deck, "text", text=SKARN.replace("Warlord", "Ravager"))
    assert "Ready to play" in client.get(deck.get_absolute_url()).text
    page = client.get(f"/decks/{deck.pk}/?cards=1&kind=ship&level=3")
    assert "Ravager is not in this card set." in page.text
    pool = {entry.card.slug: entry.card for entry in page.context["pool"]}
    assert "ravager" in pool, "so that it can be taken out"
    assert "seraph" not in pool
    assert pool["worldbreaker"] is SETS["1"]["worldbreaker"]


def test_an_opening_is_saved_and_goes_to_the_table(client, deck):
    form = client.get(f"/decks/{deck.pk}/opening/").context["form"]
    assert all(form[field].value() for field in ("B1", "B7", "L1")), "it starts from the suggested one"
    assert "The opening is saved." in post(client, deck, "opening", B6="place warlord", L2="hide minefield")
    kit = kits_of(deck.owner, GAME)["Raiders"]
    table = start_table("planetoria", [Player(deck.owner, kit=kit), Player(bot="easy")])
    play.submit_move(table.code, deck.owner, 0, "suggest", seat_view(table, 0).version)
    assert seat_view(table, 0).view.own.fields.keys() == {"B6", "L2", "M", "P"}
    post(client, deck, "opening", clear="1")
    assert deck.kit == SKARN


def test_an_old_tab_changes_only_its_own_fields_of_an_opening(client, deck):
    post(client, deck, "opening", B1="place warlord", B2="place dart")
    old_tab = {"B1": "", "initial-B1": "", "B2": "", "initial-B2": ""}
    post(client, deck, "opening", **old_tab, B3="place cutter")
    assert deck.opening == "# opening: place warlord B1, place dart B2, place cutter B3\n"
    assert "It is now: Dart" in post(client, deck, "opening", **old_tab | {"B2": "place cutter"})


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"B1": "place warlord", "B2": "place warlord"}, "Warlord is on 2 fields, and the deck has only 1."),
        ({"B1": "place picket"}, "That card is no longer in this deck."),
    ],
)
def test_an_opening_takes_only_the_decks_cards(client, deck, fields, error):
    assert error in post(client, deck, "opening", **fields)
    assert deck.opening == ""


def test_an_opening_does_without_a_card_while_it_is_out_of_the_deck(client, deck):
    post(client, deck, "opening", B6="place warlord", B5="place dart")
    post(client, deck, "cards", drop="warlord")
    assert GAME.check_kit(deck.kit, GAME.settle(2, {})).endswith("# opening: place dart B5\n")
    post(client, deck, "cards", add="warlord")
    assert deck.kit == SKARN + "# opening: place dart B5, place warlord B6\n"
    client.post("/decks/", {"name": "Copy", "text": deck.kit})
    assert Deck.objects.get(name="Copy").kit == deck.kit


def test_whoever_has_the_link_can_copy_the_cards_as_they_were(client, deck):
    post(client, deck, "rename", name="<i>Räuber & Co")
    post(client, deck, "opening", L1="hide minefield")
    link = client.get(deck.get_absolute_url()).context["link"]
    post(client, deck, "cards", add="umbra")
    client.logout()
    page = client.get(link)
    assert "&lt;i&gt;Räuber &amp; Co" in page.text
    client.post("/decks/", {name: page.context[name] for name in ("name", "text")})
    copy = Deck.objects.exclude(owner=deck.owner).get()
    assert (copy.name, copy.kit) == ("<i>Räuber & Co", SKARN)


@pytest.mark.parametrize("code", ["AP-8A", "AP-", "0A1", "999A1", "ZZ"])
def test_a_damaged_link_says_so(client, db, code):
    assert "That link to a deck is damaged." in client.get(f"/decks/shared/{code}/", follow=True).text
