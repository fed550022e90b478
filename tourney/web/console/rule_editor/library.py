"""Views that list, upload, download and delete a DM's own rules."""

from collections.abc import Sequence

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from lists.actions.saved_rules import delete_rule, save_rule
from lists.selectors.saved_rules import saved_rules
from lists.systems.house.files import CONTESTS, JOUSTS, PRESETS, InvalidRule, read_rule, write_rule
from lists.systems.house.schema import Rule
from lists.systems.house.terms import MAX_BYTES
from tourney.core.access.identity import account
from tourney.core.errors import Refused
from tourney.engine.names import MAX_NAME, name_key
from tourney.web.auth.guards import dm_only
from tourney.web.console.rule_editor.homes import find_saved
from tourney.web.files.downloads import download

MAX_REASONS = 5


def _render_page(
    request: HttpRequest, refusal: str = "", reasons: Sequence[object] = ()
) -> HttpResponse:
    context = {
        "own": saved_rules(account(request)),
        "jousts": {key: PRESETS[key] for key in JOUSTS},
        "contests": {key: PRESETS[key] for key in CONTESTS},
        "refusal": refusal,
        "reasons": reasons[:MAX_REASONS],
    }
    status = 422 if refusal else 200
    return render(request, "web/console/rule_editor/library.html", context, status=status)


def _own(request: HttpRequest, number: int) -> Rule:
    if not (rule := saved_rules(account(request)).get(number)):
        raise Http404
    return rule


@dm_only
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return _render_page(request)


@dm_only
@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    if not (files := request.FILES.getlist("file")):
        return _render_page(request, "Choose a rule file first.")
    try:
        number = _keep(account(request), read_rule(files[0].read(MAX_BYTES + 1)))
    except (InvalidRule, Refused) as reason:
        reasons = reason.problems if isinstance(reason, InvalidRule) else [reason]
        return _render_page(request, f"{files[0].name} was not added.", reasons)
    return redirect(reverse("rules:saved", args=[number]) + "?saved")


def _keep(owner: int | None, rule: Rule) -> int:
    """Save an uploaded rule once. If another has its name, it is numbered and replaces nothing."""
    if number := find_saved(owner, rule):
        return number
    own = saved_rules(owner)
    taken = {name_key(each.title) for each in own.values()}
    titles = [rule.title, *(f"{rule.title[: MAX_NAME - 4]} {n}" for n in range(2, len(own) + 3))]
    title = next(title for title in titles if name_key(title) not in taken)
    return save_rule(owner, rule.with_changes(title=title))


@dm_only
@require_safe
def export(request: HttpRequest, number: int) -> HttpResponse:
    rule = _own(request, number)
    name = f"{slugify(rule.title, allow_unicode=True) or 'rule'}.json"
    return download(write_rule(rule).encode(), name, "application/json")


@dm_only
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, number: int) -> HttpResponse:
    if request.method == "POST":
        delete_rule(account(request), number)
        return redirect("rules:library")
    context = {"rule": _own(request, number), "number": number}
    return render(request, "web/console/rule_editor/delete.html", context)
