from django.urls import path

from games.infra.hosting import views
from games.infra.hosting.shares.kinds import HEALTH, served_as

app_name = "hosting"
urlpatterns = [path("healthz", served_as(HEALTH, views.health), name="health")]
