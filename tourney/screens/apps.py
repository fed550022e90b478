from django.apps import AppConfig


class ScreensConfig(AppConfig):
    name = "tourney.screens"
    label = "screens"
