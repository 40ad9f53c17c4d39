from celery import shared_task

from tests.faults.service.outside import note


@shared_task(name="own")
def own(number):
    note("own", number)
