"""What pages call the house styles."""

from django.utils.translation import gettext_lazy as _

from corpus.norms.notation import STYLES

_NAMES = {"plain": _("Plain"), "bgh": "BGH", "beck": "Beck", "lines": _("One norm a line")}
STYLE_NAMES = {style: _NAMES.get(style, style) for style in STYLES}
