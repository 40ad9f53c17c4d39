"""A double-entry ledger, and writers and a reader that check it for whole transactions."""
