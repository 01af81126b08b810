from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class JuverConfig(AppConfig):
    name = "juver"

    def ready(self) -> None:
        autodiscover_modules("receivers")
