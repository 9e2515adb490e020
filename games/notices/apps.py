from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class NoticesConfig(AppConfig):
    name = "games.notices"

    def ready(self) -> None:
        from games.notices import devices, receivers  # noqa: F401

        user_logged_out.connect(devices.forget)
