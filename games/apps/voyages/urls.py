from django.urls import path

from games.apps.voyages import views

app_name = "voyages"
urlpatterns = [
    path("voyages/<slug:code>/", views.standings, name="standings"),
    path("voyages/<slug:code>/leave/", views.leave, name="leave"),
    path("tables/<slug:code>/voyage/next/", views.go_on, name="go-on"),
    path("tables/<slug:code>/voyage/start/", views.start_without, name="start-without"),
]
