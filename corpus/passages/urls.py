from django.urls import include, path

from corpus.passages.views import clauses, listing, passage, propositions, sentences

app_name = "passages"
_of_a_collection = [
    path("", listing.passages, name="list"),
    path("mine/", listing.mine, name="mine"),
    path("merge/", listing.merge, name="merge"),
    path("statistics/", listing.statistics, name="statistics"),
    path("clauses/new/", clauses.new, name="new-clause"),
    path("clauses/<int:clause>/", clauses.clause, name="clause"),
    path("clauses/<int:clause>/delete/", clauses.delete, name="delete-clause"),
    path("sentences/", propositions.propositions, name="propositions"),
    path("sentences/<int:number>/", sentences.sentence, name="sentence"),
    path("sentences/<int:number>/reference/", sentences.choose_reference, name="reference"),
    path("sentences/<int:number>/to/<int:target>/", sentences.edge, name="edge"),
    path("<slug:key>/", passage.passage, name="passage"),
    path("<slug:key>/change/", passage.change, name="change"),
    path("<slug:key>/download/", passage.download, name="download"),
]
urlpatterns = [path("collections/<int:pk>/passages/", include(_of_a_collection))]
