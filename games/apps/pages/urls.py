from django.urls import include, path

from games.apps.pages import views

app_name = "pages"
urlpatterns = [
    path("", views.home, name="home"),
    path("next/", views.next_game, name="next"),
    path("lobby/", views.lobby_page, name="lobby"),
    path("rules/", views.rulebooks, name="rulebooks"),
    path("rules/<slug:game>/", views.rules, name="rules"),
    path("", include("games.apps.pages.profile_urls")),
]
