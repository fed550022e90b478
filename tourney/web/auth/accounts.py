"""Views for a DM's account on a hosted server: sign in, sign out and set a password."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import views
from django.contrib.auth.forms import AuthenticationForm
from django.core.validators import MaxLengthValidator
from django.http import Http404, HttpRequest, HttpResponseBase
from django.urls import URLPattern, path, reverse_lazy
from django.views import View

from tourney.core.access import accounts


class SignInForm(AuthenticationForm):
    request: HttpRequest
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "No DM has that name and password."
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name = self.fields["username"]
        name.label = "Name"
        # Django's form sends this limit to the browser, but does not enforce it.
        name.validators.append(MaxLengthValidator(name.widget.attrs["maxlength"]))

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        return account.username if (account := accounts.find_account(name)) else name

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        name, ip_address = self.cleaned_data["username"], self.request.META.get("REMOTE_ADDR", "")
        if not accounts.may_attempt_login(name, ip_address):
            raise forms.ValidationError(
                f"Too many wrong passwords. Wait {accounts.MINUTES} minutes, then try again."
            )
        cleaned = super().clean()
        accounts.clear_login_attempts(name, ip_address)
        return cleaned


class SignIn(views.LoginView):
    template_name = "web/accounts/sign_in.html"
    form_class = SignInForm


class SignOut(views.LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Sign out, but keep any knight's seat that this browser holds."""
        phone = request.session.get("phone")
        response = super().post(request, *args, **kwargs)
        if phone:
            request.session["phone"] = phone
        return response


class ChangePassword(views.PasswordChangeView):
    template_name = "web/accounts/password.html"
    success_url = reverse_lazy("home", query={"changed": "password"})


class Invited(views.PasswordResetConfirmView):
    template_name = "web/accounts/invited.html"
    post_reset_login = True
    success_url = reverse_lazy("home")


def route(address: str, name: str, page: "type[View[Any]]") -> URLPattern:
    view: Callable[..., HttpResponseBase] = page.as_view()

    @wraps(view)
    def if_accounts_enabled(request: HttpRequest, **ids: Any) -> HttpResponseBase:
        if not settings.TOURNEY_ACCOUNTS:
            raise Http404
        return view(request, **ids)

    return path(address, if_accounts_enabled, name=name)


app_name = "account"
urlpatterns = [
    route("sign-in/", "sign_in", SignIn),
    route("sign-out/", "sign_out", SignOut),
    route("password/", "password", ChangePassword),
    route("invited/<slug:uidb64>/<slug:token>/", "invited", Invited),
]
