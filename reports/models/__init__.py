from reports.models.flat import FlatReport
from reports.models.grouped import MonthlyAuthors, MonthlyResults, MonthlySections, MonthlyTags
from reports.models.history import ReportState, Revision, SectionState, Via
from reports.models.labels import Author, SectionName, Subject, Tag
from reports.models.link import ExportLink
from reports.models.quota import MailQuota
from reports.models.report import Report, Section
from reports.models.team import Invitation, Membership, Role, Team
from reports.models.template import Template, TemplateSection
from reports.models.upload import ImportChoices, Upload

__all__ = [
    "Author",
    "ExportLink",
    "FlatReport",
    "ImportChoices",
    "Invitation",
    "MailQuota",
    "Membership",
    "MonthlyAuthors",
    "MonthlyResults",
    "MonthlySections",
    "MonthlyTags",
    "Report",
    "ReportState",
    "Revision",
    "Role",
    "Section",
    "SectionName",
    "SectionState",
    "Subject",
    "Tag",
    "Team",
    "Template",
    "TemplateSection",
    "Upload",
    "Via",
]
