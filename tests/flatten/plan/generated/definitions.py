"""Random definitions, each with a plain Python function that computes the same value.

The functions walk dictionaries of rows. They share no SQL, and no join logic, with the engine.
"""

from typing import NamedTuple

from django.contrib.postgres.aggregates import ArrayAgg
from django.contrib.postgres.fields import ArrayField
from django.db.models import (
    Case,
    Count,
    Exists,
    F,
    IntegerField,
    Max,
    OuterRef,
    Q,
    Subquery,
    Sum,
    Value,
    When,
)
from django.db.models.functions import Coalesce, Length

from tests.shop import models as shop


class Step(NamedTuple):
    name: str
    target: type
    own: str
    theirs: str
    many: bool
    back: str = ""  # For a to-many step, the foreign key on the other side.


STEPS = {model: [] for model in (shop.Region, shop.Customer, shop.Company, shop.Profile)}
STEPS |= {model: [] for model in (shop.Order, shop.Line, shop.Product, shop.Labelling, shop.Label)}
for child, name, parent, key, reverse, many in [
    (shop.Region, "parent", shop.Region, "code", "children", True),
    (shop.Customer, "region", shop.Region, "code", "customers", True),
    (shop.Company, "customer_ptr", shop.Customer, "id", "company", False),
    (shop.Profile, "customer", shop.Customer, "id", "profile", False),
    (shop.Order, "customer", shop.Customer, "number", "orders", True),
    (shop.Order, "payer", shop.Customer, "id", "paid_orders", True),
    (shop.Line, "order", shop.Order, "id", "lines", True),
    (shop.Line, "product", shop.Product, "sku", "lines", True),
    (shop.Labelling, "product", shop.Product, "id", "labellings", True),
    (shop.Labelling, "label", shop.Label, "name", "labellings", True),
]:
    STEPS[child].append(Step(name, parent, f"{name}_id", key, False))
    STEPS[parent].append(Step(reverse, child, key, f"{name}_id", many, name))

# A number that each model has: a column, or the length of a text column.
NUMBERS = {
    shop.Region: ["name"],
    shop.Customer: ["name", "number"],
    shop.Company: ["staff", "name"],
    shop.Profile: ["motto"],
    shop.Order: ["weight", "packed_weight", "status"],
    shop.Line: ["quantity"],
    shop.Product: ["name"],
    shop.Labelling: ["rank"],
    shop.Label: ["weight"],
}
TEXTS = {"name", "motto", "status"}


def snapshot():
    return {model: list(model._base_manager.values()) for model in STEPS}


def walk(data, row, path):
    """The rows at the end of `path`, once for each way to them."""
    rows = [row]
    for step in path:
        rows = [
            other
            for each in rows
            for other in data[step.target]
            if each[step.own] is not None and other[step.theirs] == each[step.own]
        ]
    return rows


def lookup(path, *rest):
    return "__".join([*(step.name for step in path), *rest])


class Generator:
    def __init__(self, random):
        self.random = random

    def path(self, model, length, *, many):
        path = []
        for _ in range(length):
            if steps := [step for step in STEPS[model] if many or not step.many]:
                path.append(self.random.choice(steps))
                model = path[-1].target
        return path

    def to_many_path(self, model):
        for _ in range(50):
            path = self.path(model, self.random.randint(1, 3), many=True)
            if path[-1].many:
                return path
        raise AssertionError(f"No to-many path from {model}")

    def number(self, model, prefix=()):
        """A number that to-one steps lead to from `model`, which `prefix` leads to."""
        path = self.path(model, self.random.randint(0, 2), many=False)
        column = self.random.choice(NUMBERS[path[-1].target if path else model])
        name = lookup([*prefix, *path], column)
        measure = len if column in TEXTS else int

        def compute(data, row):
            return next((measure(each[column]) for each in walk(data, row, path)), None)

        return (Length(name) if column in TEXTS else F(name)), compute

    def condition(self, path):
        """A test on the row at the end of `path`."""
        column = self.random.choice(NUMBERS[path[-1].target])
        if column in TEXTS:  # Upper and lower case are equal in one of the collations.
            return Q(**{lookup(path, column): "xx"}), lambda row: row[column].lower() == "xx"
        return Q(**{lookup(path, column, "gt"): 2}), lambda row: row[column] > 2

    def aggregate(self, model, *, array=False):
        path = self.to_many_path(model)
        value, compute = self.number(path[-1].target, path)
        value = Coalesce(value, Value(-1))
        test, passes = self.condition(path) if self.random.random() < 0.4 else (None, bool)
        distinct = self.random.random() < 0.3

        def numbers(data, row):
            found = [compute(data, each) for each in walk(data, row, path) if passes(each)]
            found = [-1 if number is None else number for number in found]
            return sorted(set(found) if distinct else found)

        if array:
            options = {"filter": test, "distinct": distinct, "order_by": value, "default": []}
            return ArrayAgg(value, **options), numbers
        expression, reduce = self.random.choice(
            [
                (Count(value, filter=test, distinct=distinct), len),
                (Sum(value, filter=test, distinct=distinct), lambda n: sum(n) if n else None),
                (Max(value, filter=test, default=0), lambda n: max(n, default=0)),
            ]
        )
        return expression, lambda data, row: reduce(numbers(data, row))

    def subquery(self, model):
        """A queryset tied to the row, and the path that gives the same rows."""
        for _ in range(50):
            path = self.path(model, self.random.randint(0, 1), many=False)
            end = path[-1].target if path else model
            if steps := [step for step in STEPS[end] if step.many]:
                step = self.random.choice(steps)
                tie = {step.back: OuterRef(lookup(path, step.own))}
                return step.target._base_manager.filter(**tie), [*path, step]
        raise AssertionError(f"No subquery from {model}")

    def largest(self, model):
        rows, path = self.subquery(model)
        value, compute = self.number(path[-1].target)
        ordered = rows.annotate(n=value).order_by(F("n").desc(nulls_last=True))

        def largest(data, row):
            found = [compute(data, each) for each in walk(data, row, path)]
            return max((number for number in found if number is not None), default=None)

        return Subquery(ordered.values("n")[:1]), largest

    def choice(self, model):
        rows, path = self.subquery(model)
        (yes, if_yes), (no, if_no) = self.number(model), self.aggregate(model)
        return (
            Case(When(Exists(rows), then=yes), default=no, output_field=IntegerField()),
            lambda data, row: (if_yes if walk(data, row, path) else if_no)(data, row),
        )

    def difference(self, model):
        (left, first), (right, second) = self.aggregate(model), self.aggregate(model)

        def compute(data, row):
            a, b = first(data, row), second(data, row)
            return None if a is None or b is None else a - b

        return left - right, compute

    def column(self, model):
        if self.random.random() < 0.2:
            expression, compute = self.aggregate(model, array=True)
            return (expression, ArrayField(IntegerField())), compute
        kinds = [self.number, self.aggregate, self.largest, self.choice, self.difference]
        expression, compute = self.random.choice(kinds)(model)
        return (expression, IntegerField()), compute

    def where(self, model):
        if self.random.random() < 0.5:
            return None, lambda data, row: True
        path = self.path(model, self.random.randint(1, 2), many=True)
        test, passes = self.condition(path)
        wanted = self.random.random() < 0.7
        return (
            test if wanted else ~test,
            lambda data, row: any(map(passes, walk(data, row, path))) == wanted,
        )
