from typing import Any

from django.db import models


class MaybeSimulated(models.Model):
    """The flag never changes, so that simulated and real payments and checks cannot mix."""

    simulated = models.BooleanField(editable=False)

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if (
            not self._state.adding
            and type(self)._base_manager.filter(pk=self.pk, simulated=not self.simulated).exists()
        ):
            raise ValueError(f"Whether {self} is simulated cannot change.")
        super().save(**options)
