from django.urls import path

from games.apps.pages import export, profile
from games.infra.hosting.shares.kinds import EXPORTS, HISTORY, served_as

urlpatterns = [
    path("players/<str:name>/", profile.profile, name="profile"),
    path("players/<str:name>/games.csv", served_as(HISTORY, profile.spreadsheet), name="profile-csv"),
    path("settings/export/", served_as(EXPORTS, export.export), name="export"),
]
