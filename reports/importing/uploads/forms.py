from typing import IO, cast

from django import forms
from django.core.files.uploadedfile import UploadedFile

from reports.importing import refusal
from reports.importing.files.formats import open_table
from reports.importing.options import Options
from reports.importing.refusal import MAX_BYTES, MAX_UPLOADED_EXPORT, FileRefused, check_size


class UploadForm(forms.Form):
    file = forms.FileField(
        max_length=255,
        help_text=(
            f"CSV, TSV, xlsx or ods, up to {MAX_BYTES // 1024**2} MB and a million rows; xls, up "
            f"to {refusal.MAX_XLS_BYTES // 1024**2} MB. An export from this site may be larger."
        ),
        widget=forms.FileInput(
            {
                "accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods",
                "data-limit": MAX_BYTES,
                "data-export-limit": MAX_UPLOADED_EXPORT,
            }
        ),
    )

    def clean_file(self) -> UploadedFile:
        file = self.cleaned_data["file"]
        try:
            check_size(file.size, limit=MAX_UPLOADED_EXPORT)
            if file.size > refusal.MAX_BYTES:  # which refuses all but an export
                open_table(cast(IO[bytes], file.file), Options())
                file.seek(0)
        except FileRefused as problem:
            raise forms.ValidationError(str(problem)) from None
        return file
