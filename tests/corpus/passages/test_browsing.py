import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from lxml import etree

from corpus.passages import drawings
from corpus.passages.mining import drawing
from corpus.passages.mining.graphs import Edge, Graph, Node
from corpus.passages.models import MiningSettings
from tests.corpus.passages.leases import LIABILITY, PETS, row


def listed(user, collection, **filters):
    page = user.client.get(reverse("passages:list", args=[collection.pk]), filters).context["page"]
    return [passage.section for passage in page]


def test_an_editor_mines_from_a_button_with_the_collections_own_settings(editor, collection, store, run_jobs):
    store(*map(row, range(12)))
    url = reverse("passages:mine", args=[collection.pk])
    assert editor.client.post(url, {"similarity": 0.1, "language": "de"}).context["form"].errors
    editor.client.post(url, {"similarity": 0.8, "support": 5, "language": "de"})
    run_jobs()
    figures = (
        editor.client.get(reverse("passages:statistics", args=[collection.pk])).context["mining"].statistics
    )
    assert (figures["documents"], figures["support"], figures["graphs"], figures["cyclic_graphs"]) == (
        12,
        5,
        3,
        0,
    )
    assert MiningSettings.of(collection).similarity == 0.8


def test_mining_an_empty_collection_says_why_it_cannot(editor, collection, run_jobs):
    editor.client.post(reverse("passages:mine", args=[collection.pk]))
    run_jobs()
    assert "no document with text" in editor.client.get(reverse("passages:list", args=[collection.pk])).text


def test_the_list_is_searched_filtered_and_sorted(reader, collection, leases):
    assert listed(reader, collection, q="KÜNDIGUNG schlüssel") == ["Kündigung"]
    assert listed(reader, collection, size=5) == ["Kündigung"]
    assert listed(reader, collection, section="Miete") == ["Miete"]
    assert listed(reader, collection, shape="removed") == listed(reader, collection, shape="branching") == []
    assert listed(reader, collection, order="-size")[:2] == ["Kündigung", "Miete"]
    assert listed(reader, collection, documents=13) == []
    assert listed(reader, collection, size="many", order="?") == listed(reader, collection)


@pytest.fixture
def cyclic(store, collection):
    """Some say a sentence again, so that both directions belong to one graph."""
    store(*(row(n, LIABILITY, f"{LIABILITY}\n{PETS}") for n in (1, 2, 4, 5)))
    call_command("mine", collection.name, stdout=io.StringIO())
    return collection.minings.get().passages.get(removed_edges=1)


def test_the_command_lists_nodes_and_edges_with_the_removed_one_marked(collection, cyclic):
    call_command("passages", collection.name, "--json", stdout=(out := io.StringIO()))
    [passage] = [p for p in map(json.loads, out.getvalue().splitlines()) if p["id"] == cyclic.key]
    texts = {node["id"]: node["text"] for node in passage["nodes"]}
    assert [(texts[e["from"]], texts[e["to"]], e["count"]) for e in passage["edges"] if e["removed"]] == [
        (LIABILITY, PETS, 4)
    ]


def test_the_commands_refuse_what_they_cannot_do(collection):
    with pytest.raises(CommandError, match="not been mined"):
        call_command("passages", collection.name)
    with pytest.raises(CommandError, match="between 2"):
        call_command("mine", collection.name, "--min-support", "1")


def test_both_views_and_all_downloads_show_the_removed_edge(reader, collection, cyclic):
    text, ids = (
        reader.client.get(cyclic.get_absolute_url(), {"view": view}).text for view in ("text", "ids")
    )
    assert 'class="edge removed"' in text and "outer" not in text and "style=" not in text  # noqa: PT018
    assert listed(reader, collection, shape="removed") == ["Hausordnung"]
    assert ids.count('class="node outer"') == 2
    url = reverse("passages:download", args=[collection.pk, cyclic.key])
    dot, svg, png = (reader.client.get(url, {"format": f}).getvalue() for f in ("dot", "svg", "png"))
    [source, target] = next(edge[:2] for edge in cyclic.graph.edges if edge.removed)
    [line] = [line for line in dot.decode().splitlines() if "dashed" in line]
    assert line.strip().startswith(f"{source} -> {target}")
    assert b"stroke-dasharray" in svg
    assert png.startswith(b"\x89PNG")


def test_a_large_graph_is_drawn_by_a_job(reader, leases, passage_with, monkeypatch, run_jobs):
    monkeypatch.setattr(drawings, "SMALL", 2)
    url = passage_with("Kündigung").get_absolute_url()
    assert "<svg" not in reader.client.get(url).text
    assert drawings.draw_large.jobs().get().slow  # never ahead of an upload
    run_jobs()
    assert "<svg" in reader.client.get(url).text


@pytest.mark.parametrize("text", ["<b>fett</b>", 'a "b" \\N \\l c\\', "&amp; &#60; ]]>", "{a|b} <script>"])
def test_a_label_stays_text(text):
    graph = Graph((Node(1, text, 2, 2, 0), Node(2, "x", 2, 0, 2)), (Edge(1, 2, 2, False),), (1, 2), 2, True)
    svg = drawing.for_page(drawing.render(drawing.lay_out(drawing.to_dot(graph, "text")), "svg"), graph)
    assert etree.fromstring(svg).find(".//*[@id='n1']/{*}text").text == text


def test_a_node_opens_its_variants_and_documents_and_an_edge_its_occurrences(
    reader, collection, leases, passage_with
):
    passage = passage_with("Grundmiete")
    heading, rent = passage.graph.path[:2]
    url = reverse("passages:sentence", args=[collection.pk, rent])
    assert 'data-slot="Amount"' in reader.client.get(url, {"passage": passage.key}).text
    assert "Mietvertrag 11" in reader.client.get(url, {"show": "documents"}).text
    assert (
        "12 occurrences"
        in reader.client.get(reverse("passages:edge", args=[collection.pk, heading, rent])).text
    )
    assert "Gerichtsstand" in reader.client.get(passage.get_absolute_url(), {"view": "reading"}).text


def test_contracts_with_one_title_are_told_apart_by_their_files(store):
    documents = store(
        *(row(n) | {"id": id, "title": "Mietvertrag"} for n, id in enumerate(["Fink", "mietvertrag"]))
    )
    assert list(map(str, documents)) == ["Mietvertrag – Fink", "Mietvertrag"]


def test_an_outsider_finds_nothing_and_a_reader_changes_nothing(
    outsider, reader, collection, leases, passage_with
):
    key, pk = passage_with("Grundmiete").key, collection.pk
    pages = {
        "list": [],
        "statistics": [],
        "passage": [key],
        "download": [key],
        "sentence": [1],
        "edge": [1, 2],
    }
    actions = {"mine": [], "merge": [], "change": [key], "reference": [1], "new-clause": []}
    for name, args in pages.items():
        url = reverse(f"passages:{name}", args=[pk, *args])
        assert (reader.client.get(url).status_code, outsider.client.get(url).status_code) == (200, 404)
    for name, args in actions.items():
        url = reverse(f"passages:{name}", args=[pk, *args])
        assert (reader.client.post(url).status_code, outsider.client.post(url).status_code) == (403, 404)
