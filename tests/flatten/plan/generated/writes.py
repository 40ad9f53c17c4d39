"""Random writes to the shop's tables."""

from itertools import count
from uuid import UUID

from django.db.models import F

from tests.flatten.plan.generated.definitions import NUMBERS, STEPS, TEXTS
from tests.flatten.tables import execute, settle_constraints
from tests.shop import models as shop


class Writer:
    def __init__(self, random):
        self.random = random
        self.serial = count(1)

    def some(self, model):
        rows = list(model._base_manager.order_by("pk"))
        return self.random.choice(rows) if rows else None

    def values(self, model):
        columns = [column for column in NUMBERS[model] if column not in ("number", "packed_weight")]
        letter = self.random.choice("xX") if model is shop.Region else "x"
        return {
            column: letter * self.random.randint(0, 3)
            if column in TEXTS
            else self.random.randint(0, 5)
            for column in columns
        }

    def parents(self, model):
        found = {}
        for field in model._meta.concrete_fields:
            if field.related_model in STEPS and not field.remote_field.parent_link:
                empty = field.null and self.random.random() < 0.25
                found[field.name] = None if empty else self.some(field.related_model)
                if found[field.name] is None and not field.null:
                    return None
        return found

    def insert(self, model):
        number = next(self.serial)
        customer = {"id": UUID(int=number), "number": number, "hidden": number % 2 == 0}
        keys = {
            shop.Region: {"code": f'"{number},'},
            shop.Customer: customer,
            shop.Company: customer,
            shop.Product: {"sku": f"s{number}"},
            shop.Label: {"name": f"l{number}"},
        }.get(model, {})
        if (parents := self.parents(model)) is None:
            return
        row = model(**keys, **parents, **self.values(model))
        if model is shop.Company:
            row.save()
        else:
            model._base_manager.bulk_create([row], ignore_conflicts=True)

    def one(self, model):
        row = self.some(model)
        return model._base_manager.filter(pk=row.pk) if row else model._base_manager.none()

    def update(self, model):
        rows = self.one(model) if self.random.random() < 0.8 else model._base_manager.all()
        column, value = self.random.choice(list(self.values(model).items()))
        rows.update(**{column: value})

    def move(self, model):
        parents = self.parents(model)
        if parents and model not in (shop.Profile, shop.Labelling):  # Theirs are unique.
            name = self.random.choice(list(parents))
            self.one(model).update(**{name: parents[name]})

    def delete(self, model):
        self.one(model).delete()

    def change_key(self, model):
        if order := self.some(shop.Order):
            shop.Order.objects.filter(pk=order.pk).update(id=-F("id"))
            shop.Line.objects.filter(order=order).update(order=-order.pk)

    def truncate(self, model):
        if model in (shop.Line, shop.Profile, shop.Labelling):
            settle_constraints()
            execute(f"TRUNCATE {model._meta.db_table}")

    def fill(self):
        for model in [*STEPS] * 4:
            self.insert(model)

    def write(self):
        writes = [self.insert, self.update, self.move, self.delete, self.change_key, self.truncate]
        [write] = self.random.choices(writes, weights=[6, 8, 6, 2, 1, 1])
        write(self.random.choice([*STEPS]))
