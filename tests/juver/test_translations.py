import re
import shutil
import subprocess
import sys

import polib
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from tools.data import ROOT

SOURCE = "juver/locale/de/LC_MESSAGES/django.po"
GERMAN = {"Accept-Language": "de-DE,de;q=0.9,en;q=0.8"}
BLANKS_AND_TAGS = re.compile(r"%\(\w+\)\w|%.?|</?\w+>")


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(ROOT / SOURCE)


def forms(entry):
    """Each English form with its German one."""
    if entry.msgid_plural:
        return [(entry.msgid, entry.msgstr_plural[0]), (entry.msgid_plural, entry.msgstr_plural[1])]
    return [(entry.msgid, entry.msgstr)]


def keys(catalogue):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue}


def test_no_entry_is_untranslated_or_fuzzy(catalogue):
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_the_german_has_the_blanks_and_tags_of_the_english(catalogue):
    for entry in catalogue:
        for english, german in forms(entry):
            assert sorted(BLANKS_AND_TAGS.findall(german)) == sorted(BLANKS_AND_TAGS.findall(english)), german


def test_quotation_marks_are_german(catalogue):
    for entry in catalogue:
        for _, german in forms(entry):
            assert not re.search('["„“”]', re.sub("„[^„“]+“", "", german)), german


def test_the_compiled_catalogue_says_what_its_source_says(catalogue):
    compiled = polib.mofile(str((ROOT / SOURCE).with_suffix(".mo")))
    assert {(entry.msgctxt, *forms(entry)) for entry in compiled} == {
        (entry.msgctxt, *forms(entry)) for entry in catalogue
    }


@pytest.mark.skipif(not shutil.which("xgettext"), reason="gettext is not installed")
def test_the_catalogue_is_up_to_date_with_the_source(catalogue, tmp_path):
    """If not, run `./run makemessages`, translate what is new, and run it again."""
    for folder in ("juver", "corpus", "chains", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    subprocess.run(
        [sys.executable, shutil.copy(ROOT / "manage.py", tmp_path), "makemessages"], cwd=tmp_path, check=True
    )
    assert keys(polib.pofile(tmp_path / SOURCE)) == keys(catalogue)


def test_makemessages_refuses_to_run_where_it_would_see_only_part_of_the_source(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CommandError, match="repository's root"):
        call_command("makemessages")


def test_a_page_comes_in_the_language_of_the_browser(editor, collection):
    german, english = (editor.client.get(reverse("home"), headers=asked).text for asked in (GERMAN, {}))
    assert '<html lang="de">' in german
    assert "Zu prüfende Ketten" in german
    assert "Chains to review" in english


def test_why_an_upload_failed_is_told_in_the_language_of_whoever_reads_it(editor, collection, run_jobs):
    url = reverse("corpus:uploads", args=[collection.pk])
    editor.client.post(url, {"files": SimpleUploadedFile("urteil.pdf", b"%PDF-1.7\nnothing more")})
    run_jobs()
    assert "Die PDF-Datei ist beschädigt oder unvollständig." in editor.client.get(url, headers=GERMAN).text
    assert "The PDF is damaged or incomplete." in editor.client.get(url).text
