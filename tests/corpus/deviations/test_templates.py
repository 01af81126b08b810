"""Templates and side-by-side comparison, on the pages, in the command and in the API."""

import io
import json

import docx
import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from docx.oxml import parse_xml
from lxml import html

from corpus.deviations.views import document as document_views
from corpus.models import Collection
from tests.corpus.deviations.families import DEAL, EMPLOYMENT, HIRE, edited
from tests.corpus.deviations.test_assessing import work_list

NET = edited(HIRE, "brutto", "netto")


@pytest.fixture
def contracts(store):
    texts = {"template": EMPLOYMENT, "fair": HIRE, "net": NET, "other": DEAL}
    return store(*({"id": id, "kind": "contract", "text": text} for id, text in texts.items()))


def use(user, document, use="yes"):
    return user.client.post(reverse("deviations:template", args=[document.pk]), {"use": use})


def tab(user, document, **query):
    return user.client.get(reverse("deviations:document", args=[document.pk]), query)


def test_a_template_needs_no_mining_and_judges_only_contracts_that_resemble_it(
    editor, collection, contracts, run_jobs
):
    template, fair, _, other = contracts
    use(editor, template)
    use(editor, template)
    run_jobs()
    assert work_list(editor, collection) == [("net", "opposite")]
    assert "Every clause and sentence" in tab(editor, fair).text
    assert "Nothing was compared" in tab(editor, other).text
    assert "Every clause and sentence" not in tab(editor, other).text
    assert list(
        editor.client.get(reverse("deviations:list", args=[collection.pk])).context["uncompared"]
    ) == [other]
    use(editor, template, "no")
    assert work_list(editor, collection) == []


def test_changed_words_are_not_shaded_as_standard_even_where_they_are_harmless(editor, contracts):
    use(editor, contracts[0])
    shaded = "".join(
        html.fromstring(tab(editor, contracts[2]).text).xpath("//article//*[@class='standard']//text()")
    )
    assert "ein monatliches Gehalt" in shaded
    assert not any(words in shaded for words in ("netto", "3.500", "Özlem"))


def test_a_long_contract_is_shown_a_page_at_a_time(editor, contracts, monkeypatch):
    monkeypatch.setattr(document_views, "PAGE", 500)
    use(editor, contracts[0])
    first = tab(editor, contracts[2])
    assert (first.context["raised"], first.context["entries"]) == (1, [])
    assert "netto" not in first.text
    assert "Every clause and sentence" not in first.text
    [entry] = tab(editor, contracts[2], at=first.context["next_raised"]).context["entries"]
    assert "<ins>netto</ins>" in tab(editor, contracts[2], entry=entry.key).text


def test_any_two_contracts_are_compared_but_none_that_is_hidden(reader, outsider, contracts, store):
    _, fair, net, _ = contracts
    page = reader.client.get(reverse("deviations:comparison", args=[net.pk, fair.pk]), {"material": 1})
    assert len(page.context["page"]) == 1
    assert "<del>brutto</del>" in page.text
    [public] = store({"kind": "contract", "text": NET}, into=Collection.objects.create(name="Offen"))
    assert list(outsider.client.get(reverse("deviations:choose", args=[public.pk])).context["page"]) == []
    for name in ("comparison", "comparison-docx"):
        assert (
            outsider.client.get(reverse(f"deviations:{name}", args=[public.pk, fair.pk])).status_code == 404
        )


def deviations(*arguments):
    call_command("deviations", *map(str, arguments), stdout=(out := io.StringIO()))
    return out.getvalue()


def test_the_command_takes_a_word_template_whose_content_control_is_a_blank(db, tmp_path):
    word = docx.Document()
    paragraph = word.add_paragraph("Die Kaution nach diesem Vertrag beträgt ")
    control = "<w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent><w:r><w:t>Betrag</w:t></w:r></w:sdtContent>"
    paragraph._p.append(parse_xml(f'<w:sdt xmlns:w="{paragraph._p.nsmap["w"]}">{control}</w:sdt>'))
    paragraph.add_run(" Euro und wird verzinst.")
    word.save(template := tmp_path / "Vorlage.docx")
    (draft := tmp_path / "a.txt").write_text(
        "Die Kaution nach diesem Vertrag beträgt 900 Euro und wird nicht verzinst."
    )
    row = json.loads(deviations(draft, "--template", template, "--json", "--reports", tmp_path))
    [found] = row["deviations"]
    assert (row["compared"], found["reason"], found["harmless"]) == ("whole", "negation", ["slot"])
    assert docx.Document(row["report"]).element.xpath(
        "//w:ins[@w:author='Juver: wesentlich']//w:t/text()"
    ) == [" nicht"]
    with pytest.raises(CommandError, match="one document"):
        deviations(draft, "--template", tmp_path)


def test_the_command_gives_no_all_clear_where_nothing_was_compared(editor, contracts, tmp_path):
    use(editor, contracts[0])
    (draft := tmp_path / "lizenz.txt").write_text(DEAL)
    assert deviations(draft).startswith("lizenz: not checked (Mietrecht)\n  Nothing was compared")
