from importlib import import_module

from django.apps import apps

from chains.models import Chain, Draft, Review
from corpus.models import Content
from corpus.norms.norm import Norm, Part
from corpus.norms.notation import parse_chain

migration = import_module("chains.migrations.0005_norms_as_read_today")

STORED = (
    Norm("KAG", "8"),
    Norm("StörfallV", "3"),
    Norm("BGB", "309", parts=(Part("Nr.", "7b"),)),
    Norm("ZPO", "42", parts=(Part("§", "44"),)),
    Norm("IFG", "1"),
    Norm(unparsed="Treu und Glauben"),
)
TODAY = "§ 8 KAG NW, § 3 12. BImSchV, § 309 Nr. 7 lit. b BGB, § 42 ZPO, § 44 ZPO, § 1 IFG; Treu und Glauben"


def test_stored_norms_become_equal_to_those_read_today(store, editor):
    (document,) = store({"court": "VG Köln", "text": "Gründe\nEs gilt § 8 KAG."})
    content = Content.objects.get(pk=document.pk)
    Content.objects.update(structure=content.structure | {"norms": [STORED[0].as_json()]})
    Chain.objects.update(gold=STORED)
    undo = [[norm.as_json() for norm in STORED]]
    Draft.objects.create(chain_id=document.pk, user=editor, revision=0, norms=STORED, earlier=undo)

    migration.forwards(apps, None)

    draft = Draft.objects.get()
    assert Chain.objects.get().gold == draft.norms == parse_chain(TODAY)
    assert tuple(map(Norm.from_json, draft.earlier[0])) == draft.norms
    assert Content.objects.get().citations[0].norms == parse_chain("§ 8 KAG NW")


def test_what_became_equal_to_gold_is_no_longer_rejected_and_history_gives_the_same_gold(store):
    store({"court": "VG Köln", "text": "Gründe\nEs gilt § 8 KAG.", "chain": "KAG § 8"})
    Review.objects.update(norms=STORED[:1])
    Chain.objects.update(rejected=(STORED[0], Norm("IFG", "1")))

    migration.forwards(apps, None)

    chain = Chain.objects.get()
    assert chain.rejected == (Norm("IFG", "1"),)
    assert chain.gold == Review.objects.get().norms == parse_chain("§ 8 KAG NW")
