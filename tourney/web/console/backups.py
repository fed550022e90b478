"""Files and backups: exporting, importing, restoring and deleting a tournament."""

from contextlib import suppress
from hashlib import sha256
from io import BytesIO

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from lists.selectors.state import TournamentState
from tourney.backups import tournament_file
from tourney.backups.deleting import delete_tournament
from tourney.backups.errors import BackupError
from tourney.backups.importing import import_tournament
from tourney.backups.older_files import up_to_date
from tourney.backups.scheduler import scheduler
from tourney.backups.sqlite import backups, contents, database, preview, restoring
from tourney.backups.sqlite.backups import Occasion
from tourney.core.access.identity import account, own_tournaments
from tourney.core.errors import Refused
from tourney.core.log.actions import ActionContext
from tourney.core.log.locks import lock_creation
from tourney.core.log.scope import ReadScope
from tourney.core.log.tournaments import created_by
from tourney.core.models import Tournament
from tourney.engine.spreadsheet import as_csv
from tourney.web.auth.guards import dm_only
from tourney.web.commands import View, tap_key
from tourney.web.console.setup.home import to_console
from tourney.web.files.downloads import CSV, download
from tourney.web.files.spreadsheets import SPREADSHEETS
from tourney.web.files.validate_import import validate_import

RECENT_BACKUPS = 12


def _page(request: HttpRequest, refusal: str = "") -> HttpResponse:
    shelf = backups.list_backups() if scheduler.keeps_backups else []
    live = contents.tournaments_in(database.live()) if shelf else []
    context = {
        "sights": [ReadScope(tournament) for tournament in own_tournaments(request)],
        "keeps_backups": scheduler.keeps_backups,
        "backups": shelf[:RECENT_BACKUPS],
        "older_backups": shelf[RECENT_BACKUPS:],
        "live_tags": {saved.tag for saved in live},
        "folder": backups.folder(),
        "refusal": "" if refusal == scheduler.trouble else refusal,
    }
    return render(request, "web/console/keeping.html", context, status=422 if refusal else 200)


@dm_only
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return _page(request)


@dm_only
@require_POST
def bring(request: HttpRequest) -> HttpResponse:
    if not (files := request.FILES.getlist("file")):
        return _page(request, "Choose the file that Tourney exported.")
    key, owner = tap_key(request), account(request)

    def prove_and_mark(tournament: Tournament) -> None:
        validate_import(tournament)
        if key:
            tournament.log_entries.filter(number=1).update(key=key)

    try:
        # Migrating an older file takes seconds, so it is done before the lock is taken.
        file = up_to_date(files[0])
        with lock_creation(owner):
            already = created_by(key, owner) if key else None
            return to_console(already or import_tournament(file, prove_and_mark, owner))
    except BackupError as reason:
        return _page(request, f"{files[0].name} was not imported. {reason}")


@dm_only
@require_POST
def back_up(request: HttpRequest) -> HttpResponse:
    try:
        scheduler.back_up(Occasion.ASKED)
    except BackupError as reason:
        return _page(request, str(reason))
    return redirect("keeping")


@dm_only
def restore(request: HttpRequest, number: int) -> HttpResponse:
    """A GET says what would change. `?tournament=` chooses among several: an id, or `all`."""
    shelf = backups.list_backups() if scheduler.keeps_backups else []
    if not (backup := next((one for one in shelf if one.number == number), None)):
        raise Http404
    try:
        held = restoring.restorable(backup.path)
        wanted = request.GET.get("tournament", str(held[0].id))
        if not (chosen := [saved for saved in held if wanted in ("all", str(saved.id))]):
            raise Http404
        changes = preview.changes(backup.path, chosen)
        digest = sha256(ascii(changes).encode()).hexdigest()
        is_stale = request.POST.get("shown", digest) != digest
        if request.method == "POST" and changes and not is_stale:
            return to_console(restoring.restore(backup.path, [c.saved for c in changes])[0])
    except BackupError as reason:
        return _page(request, f"{reason} Nothing was changed.")
    matters = any(change.matters for change in changes)
    if request.method == "POST" and not matters:
        # The second half of a double tap finds it done.
        return to_console(own_tournaments(request).filter(pk=chosen[0].id).first())
    context = {
        "backup": backup,
        "held": held,
        "wanted": wanted,
        "changes": changes,
        "matters": matters,
        "digest": digest,
        "is_stale": is_stale,
    }
    return render(request, "web/console/restore.html", context, status=409 if is_stale else 200)


@dm_only
def delete(request: HttpRequest, tournament: int) -> HttpResponse:
    """A GET asks first. A tournament that is gone already is no error, as after a double tap."""
    if not (found := Tournament.objects.filter(pk=tournament).first()):
        return redirect("keeping")
    if found.owner_id != account(request):
        raise PermissionDenied
    if request.method != "POST":
        context = {
            "state": TournamentState(ReadScope(found)),
            "keeps_backups": scheduler.keeps_backups,
        }
        return render(request, "web/console/delete.html", context)
    try:
        with suppress(Refused):
            delete_tournament(found)
    except BackupError as reason:
        return _page(request, f"Nothing was deleted. {reason}")
    return redirect("keeping")


def _file_name(ctx: ActionContext) -> str:
    return slugify(ctx.scope.settings_revision.name, allow_unicode=True) or "tournament"


@require_safe
def export(request: HttpRequest, ctx: ActionContext) -> HttpResponse:
    try:
        tournament_file.export(ctx.tournament, file := BytesIO())
    except BackupError as reason:
        return _page(request, f"{reason} Copy a backup instead.")
    return download(file.getvalue(), _file_name(ctx) + tournament_file.SUFFIX)


def spreadsheet(table: str) -> View:
    @require_safe
    def view(request: HttpRequest, ctx: ActionContext) -> HttpResponse:
        content = as_csv(SPREADSHEETS[table](TournamentState(ctx.scope)))
        return download(content, f"{_file_name(ctx)}-{table}.csv", CSV)

    return view
