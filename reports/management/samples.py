"""Made-up inspection reports, for trying the application. The people and places do not exist."""

from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from random import Random

from reports.models import ReportState, SectionState

TEAM_NAME = "Demo inspections"
TEAM_SLUG = "demo"
TEMPLATE_NAME = "Kitchen inspection"
PASS_MARK = Decimal(75)
REPORT_COUNT = 150
DAYS = 548
OF_LATE = 120  # Days.

# Name, maximum, how far below a site's standard it tends to fall, and a note for a low score.
SECTIONS = (
    ("Food storage", 20, 0.02, "Open packs without a date in the walk-in fridge."),
    ("Temperature control", 20, 0.05, "Hot counter below temperature at the start of service."),
    ("Cleaning", 15, 0.08, "Grease behind the fryers and on the extractor filters."),
    ("Hand washing", 15, -0.04, "No soap at the basin by the back door."),
    ("Allergen labels", 10, 0.03, "Two of the daily specials list no allergens."),
    ("Pest control", 10, -0.08, "Gap under the delivery door."),
    ("Records", 10, 0.14, "Fridge log not filled in at weekends."),
)
# Name, region, the share of the points that it usually earns, and how that has moved of late.
SITES = (
    ("Harbour Café", "coast", 0.94, 0),
    ("Pier Fish Bar", "coast", 0.80, -0.20),
    ("Dune Hotel", "coast", 0.91, -0.26),
    ("Station Bakery", "city", 0.90, 0.02),
    ("Market Hall Grill", "city", 0.68, 0.22),
    ("Museum Bistro", "city", 0.93, 0),
    ("Noodle Corner", "city", 0.84, 0.04),
    ("Campus Canteen", "city", 0.80, 0.08),
    ("Old Mill Inn", "valley", 0.76, -0.05),
    ("Orchard Tea Room", "valley", 0.89, 0.03),
    ("Hillside School", "valley", 0.86, 0.05),
)
AUTHORS = ("Amara Obi", "Daniel Reyes", "Ingrid Sæther", "José Núñez", "Mei Tanaka", "Priya Rao")
VISITS = {"routine": 7, "follow-up": 2, "complaint": 1}


def reports(today: date) -> Iterator[ReportState]:
    """Oldest first, with some sites that have lately slipped and some that have mended."""
    random = Random(7)
    ages = sorted((random.randrange(DAYS) for _ in range(REPORT_COUNT)), reverse=True)
    for number, age in enumerate(ages, 1):
        site, region, standard, drift = random.choice(SITES)
        (visit,) = random.choices(list(VISITS), list(VISITS.values()))
        standard += drift * max(0, 1 - age / OF_LATE) - (0.06 if visit == "complaint" else 0)
        yield ReportState(
            external_id=f"K-{number:04}",
            title=f"{site}, {visit} visit",
            author=random.choice(AUTHORS),
            published_on=today - timedelta(days=age),
            tags=frozenset({region, visit}),
            sections=tuple(_sections(random, standard)),
            subject=site,
            pass_mark=PASS_MARK,
        )


def _sections(random: Random, standard: float) -> Iterator[SectionState]:
    for name, maximum, shortfall, note in SECTIONS:
        if random.random() < 0.02:
            yield SectionState(name, None, Decimal(maximum), "Could not be checked on the day.")
            continue
        usual = min(0.98, standard - shortfall)
        faultless = usual**6
        share = random.gauss(1 - (1 - usual) / (1 - faultless), 0.07)
        share = 1 if random.random() < faultless else min(1, max(0, share))
        score = Decimal(round(share * maximum * 2)) / 2
        yield SectionState(name, score, Decimal(maximum), note if share < 0.7 else "")
