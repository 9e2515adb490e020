from django.urls import path

from games.apps.sandbox import views
from games.infra.hosting.shares.kinds import HISTORY, served_as

app_name = "sandbox"
urlpatterns = [
    path("tables/<slug:code>/sandbox/", served_as(HISTORY, views.page), name="page"),
    path("tables/<slug:code>/sandbox/moves/", served_as(HISTORY, views.act), name="act"),
    path("tables/<slug:code>/sandbox/why/", served_as(HISTORY, views.why_not), name="why-not"),
    path("tables/<slug:code>/sandbox/peek/", served_as(HISTORY, views.peek), name="peek"),
    path("tables/<slug:code>/plan/", served_as(HISTORY, views.keep_plan), name="keep-plan"),
    path("tables/<slug:code>/plan/drop/", views.drop_plan, name="drop-plan"),
]
