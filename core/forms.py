from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext_lazy as _


class FormRenderer(TemplatesSetting):
    form_template_name = "core/form.html"
    field_template_name = "core/field.html"


class SignInForm(forms.Form):
    email = forms.EmailField(label=_("Your email"), widget=forms.EmailInput({"autocomplete": "email"}))
