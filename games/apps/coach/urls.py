from django.urls import path

from games.apps.coach import views
from games.infra.hosting.shares.kinds import HINTS, HISTORY, served_as

app_name = "coach"
urlpatterns = [
    path("tables/<slug:code>/hint/", served_as(HINTS, views.hint), name="hint"),
    path("tables/<slug:code>/review/", served_as(HISTORY, views.review), name="review"),
]
