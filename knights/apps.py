from django.apps import AppConfig


class KnightsConfig(AppConfig):
    name = "knights"
    label = "knights"
