from django.apps import AppConfig


class AdvancementConfig(AppConfig):
    name = "advancement"
    verbose_name = "Session arguments"

    def ready(self) -> None:
        from advancement.plug import GAME_APP
        from campaigns.registry import game_apps

        game_apps.append(GAME_APP)
