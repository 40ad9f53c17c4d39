from django import template

from reports.accounts import mail

register = template.Library()
register.simple_tag(mail.has_server, name="has_mail_server")
