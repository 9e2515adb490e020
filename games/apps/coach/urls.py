from django.urls import path

from games.apps.coach import views

app_name = "coach"
urlpatterns = [
    path("tables/<slug:code>/hint/", views.hint, name="hint"),
    path("tables/<slug:code>/review/", views.review, name="review"),
]
