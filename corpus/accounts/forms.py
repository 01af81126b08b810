from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.utils.translation import gettext_lazy as _

from corpus.accounts import throttle
from corpus.models import User
from corpus.pages.forms import PlainLabels, SharedRowForm

PASSWORD_HELP = _("At least 10 characters, and not a common password.")
ROLE_HELP = _(
    "A reader searches and exports. An editor also uploads and approves. An admin also manages people."
)


class Plain(PlainLabels):
    """Django's account forms, without their long explanations."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if name.endswith("password1"):
                field.help_text = PASSWORD_HELP
            elif name == "username" or name.endswith("password2"):
                field.help_text = ""


class FirstAccountForm(Plain, auth.UserCreationForm):
    class Meta(auth.UserCreationForm.Meta):
        model = User


class LoginForm(Plain, auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": _("The name or the password is wrong."),
    }

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        name = self.cleaned_data["username"]
        if not throttle.admit(name, self.request.META["REMOTE_ADDR"]):  # type: ignore[union-attr]
            raise forms.ValidationError(_("Too many failed tries. Wait 15 minutes."), code="throttled")
        if user := User.objects.filter(username__iexact=name).first():
            self.cleaned_data["username"] = user.username
        cleaned = super().clean()
        throttle.forgive(name)
        return cleaned


class NewPersonForm(Plain, auth.UserCreationForm):
    class Meta(auth.UserCreationForm.Meta):
        model = User
        fields = ("username", "first_name", "last_name", "role")
        help_texts = {"role": ROLE_HELP}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.update(autofocus=False, autocomplete="off")


class NameForm(Plain, forms.ModelForm):
    class Meta:
        model = User
        fields = ["first_name", "last_name"]


class PersonForm(SharedRowForm, NameForm):
    class Meta(NameForm.Meta):
        fields = [*NameForm.Meta.fields, "role", "is_active"]
        labels = {"is_active": _("May log in")}
        help_texts = {
            "role": ROLE_HELP,
            "is_active": _("Switching it off ends all sessions and API tokens. The history keeps the name."),
        }

    def clean(self) -> None:
        stays_admin = self.cleaned_data.get("role") == User.Role.ADMIN and self.cleaned_data["is_active"]
        others = User.objects.filter(role=User.Role.ADMIN, is_active=True).exclude(pk=self.instance.pk)
        if not stays_admin and not others.exists():
            raise forms.ValidationError(_("This is the last admin. Make someone else an admin first."))
        super().clean()


class OwnPasswordForm(Plain, auth.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["old_password"].widget.attrs["autofocus"] = False


class NewPasswordForm(Plain, auth.SetPasswordForm):
    pass
