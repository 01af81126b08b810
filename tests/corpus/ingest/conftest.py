import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse


@pytest.fixture
def upload(editor, collection, run_jobs):
    """Send files, let them be read, and give the page that shows their results."""

    def upload(files):
        url = reverse("corpus:uploads", args=[collection.pk])
        editor.client.post(url, {"files": [SimpleUploadedFile(name, data) for name, data in files.items()]})
        run_jobs()
        return editor.client.get(url).text

    return upload
