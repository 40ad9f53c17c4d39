"""A deep schema: a rental is five joins from its store's country."""

from django.db import models
from django.db.models import Q, Sum

from flatten.models import FlatModel, derived, source


class Country(models.Model):
    name = models.TextField()


class City(models.Model):
    country = models.ForeignKey(Country, models.CASCADE)
    name = models.TextField()


class Address(models.Model):
    city = models.ForeignKey(City, models.CASCADE)


class Store(models.Model):
    address = models.ForeignKey(Address, models.CASCADE)
    name = models.TextField()


class Customer(models.Model):
    address = models.ForeignKey(Address, models.CASCADE)
    name = models.TextField()


class Film(models.Model):
    title = models.TextField()


class Inventory(models.Model):
    store = models.ForeignKey(Store, models.CASCADE)
    film = models.ForeignKey(Film, models.CASCADE)


class Rental(models.Model):
    inventory = models.ForeignKey(Inventory, models.CASCADE)
    customer = models.ForeignKey(Customer, models.CASCADE)


class Payment(models.Model):
    rental = models.ForeignKey(Rental, models.CASCADE)
    amount = models.IntegerField()


class FlatRental(FlatModel):
    rental = source(Rental)
    title = derived("inventory__film__title", models.TextField())
    store_city = derived("inventory__store__address__city__name", models.TextField())
    store_country = derived("inventory__store__address__city__country__name", models.TextField())
    customer_name = derived("customer__name", models.TextField())
    customer_country = derived("customer__address__city__country__name", models.TextField())
    paid = derived(Sum("payment__amount"), models.BigIntegerField())


class PaidStore(FlatModel):
    store = source(Store, where=Q(inventory__rental__payment__isnull=False))
    name = derived("name", models.TextField())
