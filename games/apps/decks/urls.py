from django.urls import path

from games.apps.decks import views

app_name = "decks"
urlpatterns = [
    path("decks/", views.index, name="index"),
    path("decks/shared/<slug:cards>/", views.shared, name="shared"),
    path("decks/<int:pk>/", views.builder, name="builder"),
    path("decks/<int:pk>/cards/", views.change_cards, name="cards"),
    path("decks/<int:pk>/text/", views.replace_text, name="text"),
    path("decks/<int:pk>/opening/", views.opening, name="opening"),
    path("decks/<int:pk>/rename/", views.rename, name="rename"),
    path("decks/<int:pk>/delete/", views.delete, name="delete"),
]
