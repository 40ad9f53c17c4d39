"""How much a report may hold, in the form, the admin and the importer; and how much is mailed."""

MAX_SECTIONS = 1_000
MAX_TAGS = 100
MAX_ANSWERS = 20  # to choose from, in one section

ID_LENGTH = 100
TITLE_LENGTH = 500
NAME_LENGTH = 200  # of an author, a subject, a tag, a section, a template or a team
NOTES_LENGTH = 5_000
COMMENT_LENGTH = 20_000
ANSWERS_LENGTH = 1_000
GUIDANCE_LENGTH = 1_000
TYPED_LENGTH = 25_000  # of any field of a form, which leaves room for MAX_TAGS of the longest
MARKS_IN_A_ROW = 30  # the bound of Unicode's stream-safe text

# Of a date that is typed.
FIRST_YEAR = 1900
YEARS_AHEAD = 5

# Three digits fewer than the flat table's totals, so that MAX_SECTIONS of the largest score fit.
SCORE_DIGITS = 11
SCORE_PLACES = 2

FILE_COLUMNS = 2_000  # of an import, and so of an export

PHOTO_BYTES = 30 * 1024 * 1024
PHOTO_PIXELS = 65_000_000
MAX_PHOTOS = 20  # of one section or follow-up

DAYS_BETWEEN_VISITS = 3_660

REPORTS_AT_ONCE = 1_000  # to delete, restore or tag
RECEIPT_DAYS = 90  # for which an open form, or its draft, can go on from a Save
TRASH_DAYS = 30

# In an hour.
PHOTOS_OF_A_PERSON = 1_000
MAILS_TO_AN_ADDRESS = 5
INVITATION_MAILS_OF_A_TEAM = 100
