from django.apps import AppConfig


class JoustConfig(AppConfig):
    name = "joust"
    verbose_name = "Jousts"

    def ready(self) -> None:
        from campaigns.registry import game_apps
        from joust.plug import GAME_APP

        game_apps.append(GAME_APP)
