"""One page of a long list."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest


def page_of(request: HttpRequest, rows: Any, size: int = 50) -> Page:
    """For `parts/pages.html`, which links to the other pages."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
