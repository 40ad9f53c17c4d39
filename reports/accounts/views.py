"""Signing in and out, and passwords: Django's own views, in this application's pages."""

from typing import Any

from django.contrib.auth import views
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpResponse
from django.urls import reverse_lazy

from reports import limits
from reports.accounts import mail
from reports.accounts.forms import SignInForm
from reports.models import MailQuota


class SignIn(views.LoginView):
    template_name = "reports/accounts/sign_in.html"
    form_class = SignInForm
    next_page = "reports:home"


class SignOut(views.LogoutView):
    next_page = "reports:login"


class ChangePassword(SuccessMessageMixin, views.PasswordChangeView):
    template_name = "reports/accounts/password.html"
    title = "Change your password"
    success_message = "Your password is changed."
    success_url = reverse_lazy("reports:teams")


class RequestReset(SuccessMessageMixin, views.PasswordResetView):
    template_name = "reports/accounts/request_reset.html"
    email_template_name = "reports/accounts/reset_email.txt"
    # The server may yet refuse the mail itself. To say so would tell that the account exists.
    success_message = (
        "If an account has that address, we have tried to mail it a link. If none comes within "
        "a few minutes, ask the site's administrator to set a new password for you."
    )
    success_url = reverse_lazy("reports:login")

    def form_valid(self, form: Any) -> HttpResponse:
        if not mail.has_server():
            return self.form_invalid(form)
        # Neither refusal depends on whether an account has the address, or it would tell.
        if obstacle := mail.obstacle(form.cleaned_data["email"]):
            reason = (
                f"No link was sent, because {obstacle}. "
                "Try again later, or ask the site's administrator to set a new password for you."
            )
            return self._refuse(form, reason, status=503)
        if not MailQuota.take(f"reset {form.cleaned_data['email']}", limits.MAILS_TO_AN_ADDRESS):
            reason = (
                f"A link for this address has been asked for {limits.MAILS_TO_AN_ADDRESS} times "
                "within an hour. Use one of those links, or try again in an hour."
            )
            return self._refuse(form, reason, status=429)
        return super().form_valid(form)

    def _refuse(self, form: Any, reason: str, status: int) -> HttpResponse:
        form.add_error(None, reason)
        return self.render_to_response(self.get_context_data(form=form), status=status)


class ResetPassword(SuccessMessageMixin, views.PasswordResetConfirmView):
    template_name = "reports/accounts/password.html"
    title = "Choose a new password"
    success_message = "Your password is set. Sign in with it."
    success_url = reverse_lazy("reports:login")
