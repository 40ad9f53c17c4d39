"""From a table's cells to the values of reports."""
