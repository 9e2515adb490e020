from django.urls import path

from games.infra.hosting import views

app_name = "hosting"
urlpatterns = [path("healthz", views.health, name="health")]
