import io
import re

import openpyxl
from django.urls import reverse


def test_a_headnote_too_long_for_a_cell_goes_on_behind_the_last_column(editor, store):
    headnote = " ".join(f"Wort{number}" for number in range(8000))
    store({"docket": "I ZR 1/20", "chain": "§ 1 BGB", "headnote": headnote})
    answer = editor.client.get(reverse("export:search"), {"format": "xlsx"})
    sheet = openpyxl.load_workbook(io.BytesIO(answer.getvalue())).active
    text = sheet["G2"].value
    while sequel := re.search(r"\[Fortsetzung in Spalte (\w)\]", text):
        text = text[: sequel.start()] + sheet[f"{sequel[1]}2"].value
    assert text == headnote
