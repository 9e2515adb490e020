from django.urls import path

from games.apps.history.views import ratings, records, replay
from games.infra.hosting.shares.kinds import HISTORY, UPLOADS, served_as

app_name = "history"
urlpatterns = [
    path("tables/<slug:code>/replay/", served_as(HISTORY, replay.replay_page), name="replay"),
    path("tables/<slug:code>/look-back/", served_as(HISTORY, replay.look_back), name="look-back"),
    path("tables/<slug:code>/fork/", served_as(HISTORY, replay.fork), name="fork"),
    path("tables/<slug:code>/fairness/", served_as(HISTORY, records.fairness), name="fairness"),
    path("tables/<slug:code>/record/", served_as(HISTORY, records.download), name="record"),
    path("tables/<slug:code>/ratings/", ratings.changes, name="changes"),
    path("records/", served_as(UPLOADS, records.open_record), name="open"),
    path("records/<slug:code>/", served_as(HISTORY, replay.uploaded), name="upload"),
    path("records/<slug:code>/fork/", served_as(HISTORY, replay.fork_upload), name="fork-upload"),
    path("leaderboards/", ratings.leaderboards, name="leaderboards"),
]
