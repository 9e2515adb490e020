from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class DueConfig(AppConfig):
    name = "games.due"

    def ready(self) -> None:
        autodiscover_modules("jobs")
