from django.urls import path

from games.apps.daily import views

app_name = "daily"
urlpatterns = [
    path("daily/", views.today, name="today"),
    path("daily/begin/", views.begin, name="begin"),
    path("daily/<slug:day>/", views.day, name="day"),
]
