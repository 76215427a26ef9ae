from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.encoding import iri_to_uri
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from core.models.users import LONGEST_DESTINATION


def is_local_path(url: str) -> bool:
    return url.startswith("/") and url_has_allowed_host_and_scheme(url, allowed_hosts=None)


class FormRenderer(TemplatesSetting):
    form_template_name = "core/form.html"
    field_template_name = "core/field.html"


class SignInForm(forms.Form):
    email = forms.EmailField(label=_("Your email"), widget=forms.EmailInput({"autocomplete": "email"}))
    next = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_next(self) -> str:
        """Anything but a path on this site leads to the home page."""
        path = iri_to_uri(self.cleaned_data["next"])
        return path if is_local_path(path) and len(path) <= LONGEST_DESTINATION else "/"
