from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from console.access.signin import is_enrolled, reset_two_step
from core.admin import StaffActions, staff_action
from core.audit import audit, staff_actor
from core.models import User

admin.site.unregister(Group)  # the roles are defined in roles.py

ROLES_HELP = _("Support talks with people. A reviewer sees documents and decides checks. An administrator does all.")


def reset_for_colleague(user: User, *, actor: str, reason: str) -> None:
    if user.is_superuser or actor == f"staff:{user.username}":
        raise ValidationError(_("This one needs the reset_two_step command, on the server."))
    reset_two_step(user, actor=actor, reason=reason)


def administrator_role() -> QuerySet[Group]:
    return Group.objects.filter(name="administrator")


def administrators() -> QuerySet[User]:
    return User.objects.filter(Q(is_superuser=True) | Q(groups__in=administrator_role()), is_staff=True, is_active=True)


class StaffForm(UserChangeForm):
    def clean(self) -> dict[str, Any]:
        values = super().clean()
        has_role = self.instance.is_superuser or administrator_role().get() in values.get("groups", [])
        is_the_only_one = set(administrators()) == {self.instance}
        if is_the_only_one and not (has_role and values.get("is_active")):
            raise ValidationError(_("This is the only active administrator. Make someone else one first."))
        return values


@admin.register(User)
class StaffAdmin(auth_admin.UserAdmin, StaffActions):
    """Lists staff only. Editing your own record, or a superuser's, takes a superuser."""

    form = StaffForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm
    list_display = ["username", "email", "roles", "has_two_step", "is_active", "last_login"]
    list_filter = ["groups", "is_active"]
    filter_horizontal = []
    readonly_fields = ["has_two_step", "last_login"]
    fieldsets = [
        (None, {"fields": ["username", "password", "first_name", "last_name", "email"]}),
        (_("Access"), {"fields": ["groups", "is_active", "has_two_step", "last_login"]}),
    ]
    add_fieldsets = [
        (None, {"fields": ["username", "first_name", "last_name", "email", "password1", "password2", "groups"]})
    ]
    actions_detail = ["reset_for_colleague"]

    reset_for_colleague = staff_action(
        reset_for_colleague,
        _("Reset two-step sign-in"),
        "core.change_user",
        note=_("For a lost phone. First make sure that it is really they who ask. They are signed out everywhere."),
        applies=is_enrolled,
    )

    def lock(self, record: User) -> None:
        administrator_role().select_for_update().get()  # or two administrators could remove each other at once
        super().lock(record)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(is_staff=True).prefetch_related("groups")

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        is_out_of_reach = obj is not None and (obj.is_superuser or obj == request.user)
        return super().has_change_permission(request) and (request.user.is_superuser or not is_out_of_reach)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # the audit log names them, so they are made inactive instead

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        return db_field.formfield(
            label=_("Roles"), help_text=ROLES_HELP, widget=UnfoldAdminCheckboxSelectMultipleWidget
        )

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = True
        obj.save()

    def log_addition(self, request: HttpRequest, obj: User, message: Any) -> Any:
        audit(staff_actor(request), "staff.added", obj, reason=f"Roles: {self.roles(obj) or 'none'}")

    def log_change(self, request: HttpRequest, obj: User, message: Any) -> Any:
        """The page that sets a colleague's password calls this too, but not `save_model`."""
        changes = super().log_change(request, obj, message).get_change_message()
        audit(staff_actor(request), "staff.changed", obj, reason=f"{changes} Roles: {self.roles(obj) or 'none'}")

    @admin.display(description=_("roles"))
    def roles(self, user: User) -> str:
        return str(_("superuser")) if user.is_superuser else ", ".join(group.name for group in user.groups.all())

    @admin.display(description=_("two-step sign-in"), boolean=True)
    def has_two_step(self, user: User) -> bool:
        return is_enrolled(user)
