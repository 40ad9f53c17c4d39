"""Mail about follow-ups, failed reports and what is overdue."""
