from reports.models.flat import FlatReport
from reports.models.follow_up import FollowUp
from reports.models.follow_up_totals import FollowUpTotals
from reports.models.grouped import MonthlyAuthors, MonthlyResults, MonthlySections, MonthlyTags
from reports.models.history import ReportState, Revision, SectionState, Via
from reports.models.labels import Author, SectionName, Subject, Tag
from reports.models.link import ExportLink, ReportLink
from reports.models.notice import DigestDay, Notice
from reports.models.photo import Photo, StoredFile
from reports.models.quota import MailQuota
from reports.models.receipt import Receipt
from reports.models.report import Report, Section
from reports.models.schedule import Schedule, ScheduledSubject
from reports.models.team import Invitation, Membership, Role, Team
from reports.models.template import Template, TemplateSection
from reports.models.upload import ImportChoices, Upload
from reports.models.windowed import SubjectResult

__all__ = [
    "Author",
    "DigestDay",
    "ExportLink",
    "FlatReport",
    "FollowUp",
    "FollowUpTotals",
    "ImportChoices",
    "Invitation",
    "MailQuota",
    "Membership",
    "MonthlyAuthors",
    "MonthlyResults",
    "MonthlySections",
    "MonthlyTags",
    "Notice",
    "Photo",
    "Receipt",
    "Report",
    "ReportLink",
    "ReportState",
    "Revision",
    "Role",
    "Schedule",
    "ScheduledSubject",
    "Section",
    "SectionName",
    "SectionState",
    "StoredFile",
    "Subject",
    "SubjectResult",
    "Tag",
    "Team",
    "Template",
    "TemplateSection",
    "Upload",
    "Via",
]
