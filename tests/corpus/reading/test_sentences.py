import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.reading.sentences import find_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Der 4. Senat entschied am 2. Mai 2021.|Er hob auf.",
        "„Wer haftet?“, fragte er.",
        "„Wer haftet?“|Das blieb offen.",
        "1. Die Revision wird verworfen.|2. Die Kosten trägt der Angeklagte.",
        "II. 1. a) Die Rüge greift durch.",
        "Das gilt nach § 1 Abs. 2 S. 1 Nr. 3 BGB i.V.m. Art. 3 GG.|Anderes gilt nicht.",
        "So liegt es (vgl. BGH, Urt. v. 1.2.2003 - IX ZR 1/02. Dort offen).|Kosten entstehen nicht.",
        "Der Zeuge B. sagte aus.|Er kannte Frau Dr. Meier.",
        "Es sprach der Zeuge B.|Danach schwieg er.",
        "Das folgt aus §§ 129 ff. InsO.|§ 143 InsO gilt.",
        "Es gelten die §§ 129 ff.|Der Rest ist unstreitig.",
        "Der Beklagte zu 2. Müller haftet.",
        "Der Vertrag datiert vom 13.12.2007.|Zinsen fallen an.",
        "Sie zahlt an die X GmbH & Co. KG in der Hauptstr. 5 ca. 3 Mio. Euro.",
        "Er haftet. (Rn. 18)",
    ],
)
def test_sentences_end_where_a_lawyer_would_end_them(marked):
    text = marked.replace("|", " ")
    assert [text[start:end] for start, end in find_sentences(text)] == marked.split("|")


@given(
    st.lists(st.sampled_from(["Abs.", "1.", "Der", "haftet.", "(", ")", "„", "“", "?", "§", " ", " ", "\n"]))
)
def test_sentences_hold_every_word_once_and_stay_within_their_paragraph(parts):
    text = "".join(parts)
    found = [text[start:end] for start, end in find_sentences(text)]
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() and "\n" not in sentence for sentence in found)
