"""Invites and closes DMs' accounts on a hosted server, and rate-limits their logins."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from tourney.core.models import LoginAttempt

MINUTES = 15
MAX_LOGIN_ATTEMPTS = {"by_both": 10, "by_caller": 50, "by_name": 200}
"""The limits differ so that one client cannot lock out a DM, nor one DM a shared IP address."""


def find_account(name: str) -> User | None:
    """Find an account, ignoring case if need be, since phone keyboards capitalise names."""
    matches = User.objects.filter(username__iexact=User.normalize_username(name))
    return matches.filter(username=name).first() or matches.first()


def invite(name: str) -> str:
    """Create or reactivate the account, and return the path at which its password is chosen."""
    account = find_account(name) or User(username=name, password=make_password(None))
    account.is_active = True
    account.full_clean()
    account.save()
    uid = urlsafe_base64_encode(str(account.pk).encode())
    return reverse("account:invited", args=[uid, default_token_generator.make_token(account)])


def close(account: User) -> None:
    """Sign the DM out everywhere and void the account's invitations. Its tournaments stay."""
    account.is_active = False
    account.set_unusable_password()
    account.save()


def may_attempt_login(name: str, caller: str) -> bool:
    """Count an attempt before it is checked, so that parallel attempts cannot beat the limit."""
    LoginAttempt.objects.filter(at__lt=timezone.now() - timedelta(minutes=MINUTES)).delete()
    attempt = LoginAttempt.objects.create(name=name, caller=caller)
    counts = LoginAttempt.objects.aggregate(
        by_both=Count("pk", filter=Q(name=name, caller=caller)),
        by_caller=Count("pk", filter=Q(caller=caller)),
        by_name=Count("pk", filter=Q(name=name)),
    )
    if is_too_many := any(counts[kind] > limit for kind, limit in MAX_LOGIN_ATTEMPTS.items()):
        attempt.delete()
    return not is_too_many


def clear_login_attempts(name: str, caller: str) -> None:
    LoginAttempt.objects.filter(name=name, caller=caller).delete()
