"""The small tags and filters that all pages share."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.template.context import RequestContext
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext

from corpus.models import Document
from corpus.norms.norm import Norm
from corpus.text.messages import Message

register = template.Library()


@register.filter
def said(message: Message | None) -> str:
    """A message of the logic, in the reader's language."""
    return message.render(gettext) if message else ""


@register.filter
def percent(share: float) -> str:
    return f"{share * 100:.0f}\N{NARROW NO-BREAK SPACE}%"


@register.filter
def in_a_row(norms: Iterable[Norm]) -> str:
    """A chain whose lines break only between its norms."""
    spans = (("" if norm.unparsed else "nowrap", norm.text) for norm in norms)
    return format_html_join(", ", '<span class="{}">{}</span>', spans)


@register.simple_tag(takes_context=True)
def nav_link(context: RequestContext, label: str, view: str, *args: object, exact: bool = False) -> str:
    """A link that knows when its page, or one below it, is open."""
    url, path = reverse(view, args=args), context.request.path
    is_current = path == url if exact else path.startswith(url)
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, "page" if is_current else "false", label)


@register.inclusion_tag("parts/twins.html", takes_context=True)
def twins_of(context: RequestContext, document: Document) -> dict[str, Any]:
    return {"twins": document.twins().visible_to(context["user"]).select_related("collection")[:5]}
