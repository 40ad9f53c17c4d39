"""Files become reports, by one path for the command, the preview and the upload.

files (bytes to cells) → values (cells to values) → batch → changes → applying

`reading` takes a table as far as batches. `uploads` stores those, and applies one in each task.
"""
