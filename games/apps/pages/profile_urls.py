from django.urls import path

from games.apps.pages import export, profile

urlpatterns = [
    path("players/<str:name>/", profile.profile, name="profile"),
    path("players/<str:name>/games.csv", profile.spreadsheet, name="profile-csv"),
    path("settings/export/", export.export, name="export"),
]
