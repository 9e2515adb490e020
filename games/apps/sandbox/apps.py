from django.apps import AppConfig


class SandboxConfig(AppConfig):
    name = "games.apps.sandbox"

    def ready(self) -> None:
        from games.apps.sandbox import receivers  # noqa: F401
