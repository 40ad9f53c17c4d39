from django import forms
from django.core.files.uploadedfile import UploadedFile

from reports.importing.refusal import MAX_BYTES, FileRefused, check_size


class UploadForm(forms.Form):
    file = forms.FileField(
        max_length=255,
        help_text=f"CSV, TSV, xlsx, xls or ods: up to {MAX_BYTES // 1024**2} MB, a million rows.",
        widget=forms.FileInput(
            {"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods", "data-limit": MAX_BYTES}
        ),
    )

    def clean_file(self) -> UploadedFile:
        file = self.cleaned_data["file"]
        try:
            check_size(file.size)
        except FileRefused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return file
