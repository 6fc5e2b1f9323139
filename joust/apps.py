from django.apps import AppConfig
from django.db.models.signals import pre_save


class JoustConfig(AppConfig):
    name = "joust"
    verbose_name = "Jousts"

    def ready(self) -> None:
        from campaigns.registry import game_apps
        from joust.plug import GAME_APP
        from joust.services.owners import hand_over_knights

        game_apps.append(GAME_APP)
        pre_save.connect(hand_over_knights, sender="campaigns.Character")
