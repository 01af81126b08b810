import pytest
from django.urls import reverse
from lxml import html

TEXT = """Tenor
Das Urteil wird aufgehoben.
Gründe
1
Der Angeklagte täuschte {number} Käufer. Der Schaden im Sinne des § 263 Abs. 1 StGB ist nicht belegt.
2
Auch § 263 Abs. 1 StGB verlangt eine Bezifferung. Die Strafe (§ 46 Abs. 2 StGB) hat keinen Bestand.
"""


@pytest.fixture
def decide(store):
    """Store a decision; the fields given replace the usual ones."""
    numbers = iter(range(1, 1000))

    def decide(**fields):
        number = next(numbers)
        usual = {
            "court": "OLG Musterstadt",
            "date": "2024-01-02",
            "docket": f"1 ORs {number}/24",
            "kind": "decision",
        }
        return store(usual | {"text": TEXT.format(number=number)} | fields)[0]

    return decide


class Tab:
    """A review page as one browser tab has it open."""

    def __init__(self, user, document):
        self.client, self.pk = user.client, document.pk
        self.reload()

    def reload(self):
        self._show(self.client.get(reverse("chains:review", args=[self.pk])))
        self.note = self.page.xpath("string(//textarea[@name='note'])")
        return self

    def edit(self, action, **values):
        return self._post("chains:edit", action, values)

    def conclude(self, action="approve", seen=""):
        return self._post("chains:conclude", action, {"seen": seen})

    def field(self, name):
        return self.page.xpath(f"//section[@data-field='{name}']//li[not(@class='offer')]/@data-value")

    def _post(self, view, action, values):
        data = {"work": self.token, "note": self.note, "action": action, **values}
        response = self.client.post(reverse(view, args=[self.pk]), data, headers={"HX-Request": "true"})
        if b'name="work"' in response.content:
            self._show(response)
        return response

    def _show(self, response):
        self.page = html.document_fromstring(response.text)
        self.text = " ".join(self.page.text_content().split())
        self.token = self.page.xpath("string(//input[@name='work']/@value)")
        self.norms = self.page.xpath("//*[@id='chain']/li/@data-norm")


@pytest.fixture
def tab():
    return Tab
