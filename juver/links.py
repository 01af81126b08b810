"""Links that depend on which apps are installed."""

from typing import TYPE_CHECKING

from django.urls import reverse

if TYPE_CHECKING:
    from corpus.models import Document


def document_url(document: "Document") -> str:
    """A decision opens at its chain, of which `corpus` knows nothing."""
    return reverse("chains:review" if document.is_reviewable else "corpus:document", args=[document.pk])
