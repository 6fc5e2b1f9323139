from django.apps import AppConfig


class MatrixConfig(AppConfig):
    name = "matrix"
    verbose_name = "Matrix games"

    def ready(self) -> None:
        from campaigns.registry import game_apps
        from matrix.plug import GAME_APP

        game_apps.append(GAME_APP)
