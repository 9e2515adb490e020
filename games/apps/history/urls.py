from django.urls import path

from games.apps.history.views import ratings, records, replay

app_name = "history"
urlpatterns = [
    path("tables/<slug:code>/replay/", replay.replay, name="replay"),
    path("tables/<slug:code>/fork/", replay.fork, name="fork"),
    path("tables/<slug:code>/fairness/", records.fairness, name="fairness"),
    path("tables/<slug:code>/record/", records.download, name="record"),
    path("tables/<slug:code>/ratings/", ratings.changes, name="changes"),
    path("records/", records.open_record, name="open"),
    path("records/<slug:code>/", replay.uploaded, name="upload"),
    path("records/<slug:code>/fork/", replay.fork_upload, name="fork-upload"),
    path("leaderboards/", ratings.leaderboards, name="leaderboards"),
]
