"""Views of the editor, for a preset, a saved rule or the rule of a tournament."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from lists.selectors.saved_rules import saved_rules
from lists.systems.house.files import PRESETS
from lists.systems.house.schema import Rule
from tourney.core.access.identity import account
from tourney.core.errors import InvalidInput, Refused
from tourney.core.log.actions import ActionContext
from tourney.web.auth.guards import dm_only
from tourney.web.commands import is_htmx, refusal_response
from tourney.web.console.rule_editor.bench import Bench, RuleOdds
from tourney.web.console.rule_editor.editor import Editor, fingerprint
from tourney.web.console.rule_editor.homes import Home, InPlay, Preset, Saved

PAGE = "web/console/rule_editor/editor.html"


@dm_only
def preset(request: HttpRequest, preset: str) -> HttpResponse:
    if not (rule := PRESETS.get(preset)):
        raise Http404
    # The preset's own description would be untrue after the first change.
    own = rule.with_changes(title=f"{rule.title}, our way", blurb=f"After “{rule.title}”.")
    return _edit(request, Preset(own, account(request)))


@dm_only
def saved(request: HttpRequest, number: int) -> HttpResponse:
    owner = account(request)
    if rule := saved_rules(owner).get(number):
        return _edit(request, Saved(rule, owner, number))
    if "draft" not in request.POST:
        raise Http404
    # It was deleted while it was open, so what has been typed can only become a new rule.
    return _edit(request, Preset(PRESETS["opposed"], owner))


def in_play(request: HttpRequest, ctx: ActionContext) -> HttpResponse:
    if (stored := ctx.scope.settings_revision.house_rule) is None:
        return redirect("console:settings", ctx.tournament.pk)
    return _edit(request, InPlay(Rule.model_validate(stored), account(request), ctx))


@dm_only
@require_POST
def odds(request: HttpRequest) -> HttpResponse:
    try:
        editor = Editor.from_token(request.POST.get("draft", ""))
    except InvalidInput as reason:
        return refusal_response(reason)
    bench = Bench(editor.review.readable, request.POST)
    found = RuleOdds(bench) if bench.is_valid and not editor.review.problems else None
    context = {"editor": editor, "bench": bench, "found": found}
    return render(request, "web/console/rule_editor/odds.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def _edit(request: HttpRequest, home: Home) -> HttpResponse:
    verb, _, argument = request.POST.get("do", "").partition(":")
    try:
        editor = _editor(request, home, verb, argument)
    except InvalidInput as reason:
        return refusal_response(reason)
    if verb in ("save", "save_copy") and (address := _save(editor, home, verb == "save_copy")):
        address += "?saved"
        return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)
    bench = Bench(editor.review.readable, request.POST)
    context: dict[str, Any] = {"editor": editor, "home": home, "bench": bench}
    if verb == "try":
        if editor.review.problems or not bench.is_valid:
            editor.refusal, editor.focus = "Mend what is marked first.", "fault"
        else:
            context["telling"], context["next_round"] = bench.try_round(argument)
    return render(request, f"{PAGE}#editor" if is_htmx(request) else PAGE, context)


def _editor(request: HttpRequest, home: Home, verb: str, argument: str) -> Editor:
    if request.method != "POST":
        editor = Editor.of(home.rule)
        editor.notice = home.saved_words if "saved" in request.GET else ""
    elif verb in ("put_back", "resume"):
        editor = Editor.from_token(argument)
        editor.notice = "These are the changes that you had not saved." * (verb == "resume")
    else:
        editor = Editor.from_token(request.POST.get("draft", ""))
        editor.take(request.POST)
        if verb == "discard":
            editor, token = Editor.of(home.rule), editor.token
            editor.notice, editor.put_back = "Your changes are discarded.", token
    return editor


def _save(editor: Editor, home: Home, as_copy: bool) -> str | None:
    """Save the rule and return its address, or else leave the reason in the editor."""
    now = fingerprint(home.rule)
    if not (rule := editor.review.rule):
        editor.refusal, editor.focus = "Nothing was saved. Mend what is marked first.", "fault"
    elif home.copy_label and not as_copy and now not in (editor.began_as, fingerprint(rule)):
        editor.began_as = now
        editor.refusal = "This rule was changed elsewhere. Press again to replace it with yours."
    else:
        try:
            return home.save_copy(rule) if as_copy else home.save(rule)
        except Refused as reason:
            editor.refusal, editor.opened, editor.focus = str(reason), (), "name"
    return None
