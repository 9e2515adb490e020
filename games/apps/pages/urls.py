from django.urls import path

from games.apps.pages import export, profile, views
from games.infra.hosting.shares.kinds import EXPORTS, HISTORY, served_as

app_name = "pages"
urlpatterns = [
    path("", views.home, name="home"),
    path("next/", views.next_game, name="next"),
    path("lobby/", views.lobby_page, name="lobby"),
    path("rules/", views.rulebooks, name="rulebooks"),
    path("rules/<slug:game>/", views.rules, name="rules"),
    path("players/<str:name>/", profile.profile, name="profile"),
    path("players/<str:name>/games.csv", served_as(HISTORY, profile.spreadsheet), name="profile-csv"),
    path("settings/export/", served_as(EXPORTS, export.export), name="export"),
]
