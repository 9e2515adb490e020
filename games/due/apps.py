from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class DueConfig(AppConfig):
    name = "games.due"

    def ready(self) -> None:
        from games.due import receivers  # noqa: F401

        autodiscover_modules("jobs")
