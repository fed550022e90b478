"""Every address, by who may use it."""

from django.urls import include, path

from tourney.screens import board, marshals
from tourney.screens.console import founding, home, keeping

urlpatterns = [
    path("", home.page, name="home"),
    path("dm/<slug:key>/", home.sign_in, name="sign_in"),
    path("marshal/<slug:key>/<id:tournament>/", marshals.sign_in, name="marshal"),
    path("account/", include("tourney.screens.accounts")),
    path("new/", founding.new_tournament, name="new_tournament"),
    path("one-off/", founding.one_off, name="one_off"),
    path("sample/", home.sample, name="sample"),
    path("keeping/", keeping.page, name="keeping"),
    path("keeping/import/", keeping.bring, name="import"),
    path("keeping/backups/", keeping.back_up, name="back_up"),
    path("keeping/backups/<id:number>/", keeping.restore, name="restore"),
    path("console/<id:tournament>/delete/", keeping.delete, name="delete_tournament"),
    path("console/<id:tournament>/", include("tourney.screens.console.urls")),
    path("join/<slug:code>/", include("tourney.screens.phone.urls")),
    path("board/<slug:code>/", board.board, name="board"),
    path("board/<slug:code>/overlay/", board.board, {"is_overlay": True}, name="overlay"),
    path("board/<slug:code>/results.json", board.results_json, name="results"),
    path("board/<slug:code>/keepsakes/", include("tourney.screens.keepsakes.urls")),
    path("arms/<slug:code>.svg", board.shield, name="shield"),
    path("healthz", board.health, name="health"),
]

handler403 = "tourney.screens.errors.forbidden"
handler404 = "tourney.screens.errors.not_found"
handler500 = "tourney.screens.errors.server_error"
