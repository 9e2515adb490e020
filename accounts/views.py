"""The settings page, and what it posts to."""

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts import hooks, tokens
from accounts.deletion import delete_account
from accounts.forms import BlockForm, DeleteForm, PreferencesForm, TokenForm
from accounts.http import SignedInRequest, account_required
from accounts.limits import throttle
from accounts.models import Block
from games.infra.forms.repeats import submission_of


def _settings_page(request: SignedInRequest, **shown: BaseForm | str) -> HttpResponse:
    user = request.user
    context = {
        "preferences": PreferencesForm(instance=user),
        "block_form": BlockForm(user, auto_id="block_%s"),
        "token_form": TokenForm(user),
        "blocks": user.blocks.select_related("whom").order_by("whom__username"),
        "tokens": user.tokens.order_by("created_at"),
    }
    return render(request, "accounts/settings.html", context | shown)


def _redirect_back(request: SignedInRequest) -> HttpResponse:
    return redirect(get_next_redirect_url(request) or "accounts:settings")


@login_required
def settings(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        return _settings_page(request)
    form = PreferencesForm(request.POST, instance=request.user)
    if not form.is_valid():
        return _settings_page(request, preferences=form)
    form.save(commit=False).save(update_fields=list(form.fields))
    messages.success(request, "Your settings are saved.")
    return _redirect_back(request)


@require_POST
@login_required
def chime(request: SignedInRequest) -> HttpResponse:
    request.user.chime = request.POST.get("on", "").lower() in ("1", "on", "true")
    request.user.save(update_fields=["chime"])
    is_plain_form = not request.htmx and "text/html" in request.headers.get("Accept", "")
    return _redirect_back(request) if is_plain_form else HttpResponse(status=204)


@require_POST
@login_required
def block(request: SignedInRequest) -> HttpResponse:
    form = BlockForm(request.user, request.POST)
    if form.is_valid():
        player = form.cleaned_data["name"]
        Block.objects.get_or_create(by=request.user, whom=player)
        messages.success(request, f"You have blocked {player.username}.")
    else:
        messages.error(request, str(form.errors["name"][0]))
    return _redirect_back(request)


@require_POST
@login_required
def unblock(request: SignedInRequest) -> HttpResponse:
    form = BlockForm(request.user, request.POST)
    if form.is_valid():
        player = form.cleaned_data["name"]
        request.user.blocks.filter(whom=player).delete()
        messages.success(request, f"You no longer block {player.username}.")
    return _redirect_back(request)


@account_required
def make_token(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":  # This URL stays in the browser's history, and may be opened again.
        return _redirect_back(request)
    submission = submission_of(request)
    token = tokens.PREFIX + submission.secret
    if submission.is_repeat and tokens.user_for(token) == request.user:  # A second tap, or a reload.
        return _settings_page(request, new_token=token)
    form = TokenForm(request.user, request.POST)
    if not form.is_valid():
        return _settings_page(request, token_form=form)
    if submission.is_repeat:  # Its token has been revoked since, and must not come back.
        return _redirect_back(request)
    tokens.issue(request.user, form.cleaned_data["name"], submission.secret)
    # No redirect: the token would have to be stored somewhere on the way.
    return _settings_page(request, new_token=token)


@require_POST
@account_required
def revoke_token(request: SignedInRequest, pk: int) -> HttpResponse:
    revoked, _ = request.user.tokens.filter(pk=pk).delete()
    messages.info(request, "The token is revoked." if revoked else "You have no such token.")
    return _redirect_back(request)


@login_required
def delete(request: SignedInRequest) -> HttpResponse:
    form = DeleteForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_bound:
        throttle(f"delete:{request.user.pk}", 5, 300)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    delete_account(request.user)
    logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect(hooks.home_url.ask())
