"""The import pages, and the steps that workers take for them."""
