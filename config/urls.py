from django.urls import include, path

handler400 = "games.hosting.views.bad_request"

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("games.notices.urls")),
    path("", include("games.tables.urls")),
    path("", include("games.history.urls")),
    path("", include("games.coach.urls")),
    path("", include("games.decks.urls")),
    path("", include("games.daily.urls")),
    path("", include("games.leagues.urls")),
    path("", include("games.pages.urls")),
    path("", include("games.api.urls")),
    path("", include("games.hosting.urls")),
]
