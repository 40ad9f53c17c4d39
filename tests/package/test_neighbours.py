"""Other packages that a host may have installed."""

CACHED = """
from flatten.status import pending, table_status
from django.db import connection
import psycopg2

def read():
    fresh = FlatOrder.objects.fresh()
    nested = Order.objects.filter(pk__in=fresh.filter(total=7).values("pk")).count()
    print(fresh.get().total, nested, pending(FlatOrder), table_status(FlatOrder).paused)

read()
with psycopg2.connect(dbname="shop") as other, other.cursor() as cursor:
    cursor.execute("UPDATE sales_line SET amount = 7; UPDATE flatten_table SET paused = true")
read()
"""
TRANSLATION = """
from modeltranslation.translator import translator
from sales.models import Order

translator.register(Order, fields=["customer"])
"""


def test_a_query_cache_never_serves_fresh_reads_or_the_status(new_host):
    host = new_host(packages=("django-cachalot", "django-modeltranslation"))
    host.append("shop/settings.py", 'INSTALLED_APPS += ["cachalot"]')
    host.migrate()
    host.save_order(5)
    host.run("python manage.py flatten drain")
    assert host.shell(CACHED).splitlines() == ["5 0 0 False", "7 1 1 True"]


def test_a_translated_field_is_refused_with_the_columns_to_use(new_host):
    host = new_host(packages=("django-cachalot", "django-modeltranslation"))
    languages = 'LANGUAGE_CODE, LANGUAGES = "en", [("en", "English"), ("de", "German")]'
    host.append("shop/settings.py", f'INSTALLED_APPS.insert(0, "modeltranslation")\n{languages}')
    host.append("sales/translation.py", TRANSLATION)
    output = host.run("python manage.py check", status=1)
    assert "flatten.E024" in output
    assert "'customer_en' or 'customer_de'" in output
