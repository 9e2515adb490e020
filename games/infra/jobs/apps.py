from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class JobsConfig(AppConfig):
    name = "games.infra.jobs"
    label = "due"  # Stored sites name their tables and migrations by it.

    def ready(self) -> None:
        from games.infra.jobs import receivers  # noqa: F401

        autodiscover_modules("handlers")
