"""A name is taken only for those who see its collection."""

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from corpus.models import Collection, Document
from corpus.trash import deletion


def create(user, name):
    return user.client.post(reverse("corpus:collections"), {"name": name})


def test_a_restricted_name_is_taken_for_a_member_and_free_for_an_outsider(editor, outsider, collection):
    assert "This name is taken" in create(editor, collection.name).text
    assert create(outsider, collection.name).status_code == 302
    assert "This name is taken" in create(outsider, collection.name).text


def test_renaming_and_restoring_do_not_tell_of_a_restricted_name_either(outsider, collection):
    own = Collection.objects.create(name="Eigene")
    outsider.client.post(reverse("corpus:collection-settings", args=[own.pk]), {"name": collection.name})
    deletion.delete(own, outsider)
    outsider.client.post(reverse("corpus:restore-collection", args=[own.pk]))
    assert Collection.objects.visible_to(outsider).get().name == collection.name


def test_a_collection_with_an_open_namesake_keeps_its_name_until_it_is_opened(admin, collection):
    Collection.objects.create(name=collection.name)
    url, values = reverse("corpus:collection-settings", args=[collection.pk]), {"name": collection.name}
    assert admin.client.post(url, values | {"restricted": "on", "members": [admin.pk]}).status_code == 302
    assert "This name is taken" in admin.client.post(url, values).text


def test_a_command_does_not_guess_between_namesakes(collection, tmp_path):
    Collection.objects.create(name=collection.name)
    (tmp_path / "urteil.txt").write_text("Tenor\nDie Klage wird abgewiesen.")
    with pytest.raises(CommandError, match="Several collections"):
        call_command("ingest", str(tmp_path), collection=collection.name)
    assert not Document.objects.exists()
