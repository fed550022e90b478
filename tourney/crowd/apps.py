from django.apps import AppConfig


class CrowdConfig(AppConfig):
    name = "tourney.crowd"
    label = "crowd"
