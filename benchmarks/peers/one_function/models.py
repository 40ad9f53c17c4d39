from computedfields.models import ComputedFieldsModel, computed
from django.db import models


class Note(ComputedFieldsModel):
    text = models.TextField()

    @computed(models.TextField(null=True), depends=[("self", ["text"])])
    def loud(self) -> str:
        return self.text.upper()
