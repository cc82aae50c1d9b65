from collections.abc import Callable
from functools import wraps

from allauth.account import views as allauth
from allauth.account.utils import get_login_redirect_url, get_next_redirect_url
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.adapter import keeping_next
from accounts.forms import ChangeEmailForm, ConfirmPasswordForm, SignUpForm
from accounts.guests import current_guest, current_member
from accounts.limits import limit_rate
from accounts.models import NICKNAME_TAKEN, User

View = Callable[..., HttpResponseBase]


def member_view(view: Callable[[HttpRequest, User], HttpResponseBase]) -> View:
    """Pass the signed-in member to the view. Django's `login_required` would let guests in."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        member = current_member(request)
        return view(request, member) if member else redirect_to_login(request.get_full_path())

    return guarded


def not_for_members(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        return redirect(get_login_redirect_url(request)) if current_member(request) else view(request)

    return guarded


@never_cache
def admin_login(request: HttpRequest) -> HttpResponse:
    """Replaces the admin's own sign-in form, which would check passwords with no rate limit."""
    destination = get_next_redirect_url(request) or reverse("admin:index")
    member = current_member(request)
    if member is None:
        return redirect_to_login(destination)
    if member.is_staff:
        return HttpResponseRedirect(destination)
    return render(request, "account/not_staff.html", {"destination": destination}, status=403)


class SignUp(allauth.SignupView):
    def form_valid(self, form: SignUpForm) -> HttpResponse:
        try:
            return super().form_valid(form)
        except IntegrityError:
            if hasattr(self, "user"):
                raise
            # Somebody took the nickname between the form's check and the insert.
            form.add_error("username", NICKNAME_TAKEN)
            return render(self.request, self.template_name, self.get_context_data(form=form))


class RequestReset(allauth.PasswordResetView):
    def get_success_url(self) -> str:
        # allauth would go to `next` at once, without saying that a mail is on its way.
        return keeping_next(self.request, reverse("account_reset_password_done"))


class ResetPassword(allauth.PasswordResetFromKeyView):
    def logout(self) -> None:
        # A guest stays signed in, so that the recovered account adopts their matches.
        if not current_guest(self.request):
            super().logout()


def request_reset(request: HttpRequest) -> HttpResponseBase:
    if not settings.MAIL_IS_CONFIGURED:
        return render(request, "account/password_reset_unavailable.html")
    return RequestReset.as_view()(request)


@member_view
def overview(request: HttpRequest, member: User) -> HttpResponse:
    return render(request, "account/overview.html", {"member": member})


@member_view
def sign_out(request: HttpRequest, _member: User) -> HttpResponseBase:
    return allauth.logout(request)


@member_view
def change_password(request: HttpRequest, _member: User) -> HttpResponseBase:
    return allauth.password_change(request)


@member_view
def change_email(request: HttpRequest, member: User) -> HttpResponse:
    form = ChangeEmailForm(member, data=_password_attempt(request), initial={"email": member.email})
    if not form.is_valid():
        return render(request, "account/email_change.html", {"form": form})
    form.save()
    messages.success(
        request, _("Your e-mail address is saved.") if member.email else _("Your e-mail address is removed.")
    )
    return redirect("account")


@member_view
def delete_account(request: HttpRequest, member: User) -> HttpResponse:
    form = ConfirmPasswordForm(member, data=_password_attempt(request))
    if not form.is_valid():
        return render(request, "account/delete.html", {"form": form})
    member.delete()
    logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")


def _password_attempt(request: HttpRequest) -> QueryDict | None:
    if request.method != "POST":
        return None
    limit_rate(request, "confirm_password", per_address=300, per_player=10)
    return request.POST
