"""Routes of a DM's own rules, which belong to no one tournament."""

from django.urls import path

from tourney.web.console.rule_editor import library, views

app_name = "rules"
urlpatterns = [
    path("", library.page, name="library"),
    path("upload/", library.upload, name="upload"),
    path("odds/", views.odds, name="odds"),
    path("presets/<slug:preset>/", views.preset, name="preset"),
    path("<id:number>/", views.saved, name="saved"),
    path("<id:number>/download/", library.export, name="download"),
    path("<id:number>/delete/", library.delete, name="delete"),
]
