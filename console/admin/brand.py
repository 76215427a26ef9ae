"""The one page where the operator sets their logo, colour and welcome."""

import re
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.translation import get_language_info
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.widgets import UnfoldAdminTextareaWidget, UnfoldAdminTextInputWidget, UnfoldBooleanWidget

from core.admin.stale_forms import ShownValuesForm
from core.audit import audit, staff_actor
from core.brand import css_variables
from core.logos import MAX_LOGO_BYTES, read_logo
from core.models.brand import DEFAULT_COLOUR, Brand, get_brand

MAX_WELCOME = 500


def decode_upload(upload: Any) -> bytes | None:
    """Call this before taking a lock, since it can be slow."""
    return read_logo(upload.read(), with_margin=True) if upload and upload.size <= MAX_LOGO_BYTES else None


class ColourField(forms.CharField):
    def to_python(self, value: Any) -> str:
        digits = (super().to_python(value) or DEFAULT_COLOUR).lower().removeprefix("#")
        if not re.fullmatch(r"([0-9a-f]{3}){1,2}", digits):
            raise ValidationError(_("Enter a colour as its hex code, such as #1a56db."))
        return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


class WelcomeField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return "\n".join((super().to_python(value) or "").splitlines())  # a browser sends CRLF, but counts it as one


class BrandFields(forms.ModelForm):
    upload = forms.FileField(
        label=_("Logo"),
        required=False,
        help_text=_("PNG, SVG, JPEG, WebP, GIF or AVIF, up to 3 MB. A wide one takes the place of your name."),
        widget=forms.FileInput(attrs={"accept": ".png,.svg,.jpg,.jpeg,.webp,.gif,.avif"}),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False, widget=UnfoldBooleanWidget)
    colour = ColourField(
        label=_("Colour"),
        required=False,
        help_text=_("Such as #1a56db, or empty for the built-in green. Text gets a shade of it that can be read."),
        widget=UnfoldAdminTextInputWidget(attrs={"autocomplete": "off", "spellcheck": "false"}),
    )

    class Meta:
        model = Brand
        fields = ["upload", "remove_logo", "colour"]

    def __init__(self, *args: Any, jpeg: bytes | None = None, **options: Any) -> None:
        """`jpeg` is what `decode_upload` made of the upload."""
        super().__init__(*args, **options)
        self.jpeg, brand = jpeg, self.instance
        if brand.logo:  # as an initial value, it makes a form stale once a colleague has changed the logo
            self.initial["upload"] = f"{brand.logo_width} × {brand.logo_height} pixels, {brand.logo_digest}"
        else:
            self.fields["remove_logo"].widget = forms.HiddenInput()
        for language, _name in settings.LANGUAGES:
            self.fields[f"welcome_{language}"] = WelcomeField(
                label=_("Welcome in %s") % get_language_info(language)["name"],
                initial=brand.welcomes.get(language, ""),
                required=False,
                max_length=MAX_WELCOME,
                help_text=_("Plain text, for the home page and the widget. Leave it empty for the built-in welcome."),
                widget=UnfoldAdminTextareaWidget(attrs={"rows": 3, "lang": language}),
            )

    def clean_upload(self) -> None:
        upload = self.cleaned_data["upload"]
        if not isinstance(upload, UploadedFile):
            return
        if (upload.size or 0) > MAX_LOGO_BYTES:
            raise ValidationError(_("This file is over 3 MB. Please save a smaller copy."))
        if not self.jpeg:
            raise ValidationError(
                _("No logo could be read from this file. It must be a picture, from 16 pixels a side to 40 megapixels.")
            )

    def clean(self) -> None:
        data, brand = self.cleaned_data, self.instance
        if self.jpeg or data.get("remove_logo"):
            brand.set_logo(self.jpeg or b"")
        brand.welcomes = {code: text for code, _name in settings.LANGUAGES if (text := data.get(f"welcome_{code}"))}


class BrandForm(ShownValuesForm, BrandFields):
    """In this order, so that the welcomes are among the facts that it compares."""


def preview_context(brand: Brand) -> dict[str, Any]:
    """Enough scenes to show both colour schemes and every language."""
    languages = [code for code, _name in settings.LANGUAGES]
    scenes = [
        {"scheme": ("light", "dark")[number % 2], "language": languages[number % len(languages)]}
        for number in range(max(2, len(languages)))
    ]
    return {"brand": brand, "variables": css_variables(brand), "scenes": scenes}


@admin.register(Brand)
class BrandAdmin(ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [
            path("", self.admin_site.admin_view(self.edit), name="core_brand_changelist"),
            path("preview/", self.admin_site.admin_view(self.preview), name="core_brand_preview"),
        ]

    def edit(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        jpeg, is_sent = decode_upload(request.FILES.get("upload")), request.method == "POST"
        with transaction.atomic():
            brand, _is_new = Brand.objects.select_for_update().get_or_create()
            form = BrandForm(request.POST if is_sent else None, request.FILES or None, instance=brand, jpeg=jpeg)
            if form.is_valid():
                audit(staff_actor(request), "brand.changed", form.save(), reason=", ".join(form.changed_data))
                messages.success(request, _("Saved. The widget's button follows within five minutes."))
                return redirect(request.path)
        context = {"title": _("Brand"), "form": form, "shown": form.shown, **preview_context(get_brand())}
        return render(request, "admin/brand.html", self.admin_site.each_context(request) | context)

    def preview(self, request: HttpRequest) -> HttpResponse:
        """What the form would give. Nothing is saved."""
        if not self.has_change_permission(request):
            raise PermissionDenied
        jpeg = decode_upload(request.FILES.get("upload"))
        form = BrandFields(request.POST, request.FILES, instance=get_brand(), jpeg=jpeg)
        problems = [problem for errors in form.errors.values() for problem in errors]
        return render(request, "admin/brand_preview.html", preview_context(form.instance) | {"problems": problems})
