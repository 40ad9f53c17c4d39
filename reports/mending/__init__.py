"""Putting mistakes right: deleting and restoring, tagging in bulk, renaming and merging names."""
