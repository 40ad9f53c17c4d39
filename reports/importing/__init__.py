"""Files become reports, by one path for the command, the preview and the upload.

files (bytes to cells) → values (cells to values) → questions, or batches → changes → applying

`reading` takes a table as far as batches, and writes nothing. `plan` shows what the batches would
change. `applying` writes them, with a `journal` from which `undoing` takes them back.
`uploads` stores batches, and applies one in each task.
"""
