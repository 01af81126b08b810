from django.urls import path

from corpus.views import collections, documents, jobs, trash, uploads

app_name = "corpus"
urlpatterns = [
    path("collections/", collections.collections, name="collections"),
    path("collections/sample/", collections.sample, name="sample"),
    path("collections/<int:pk>/", collections.collection, name="collection"),
    path("collections/<int:pk>/settings/", collections.settings, name="collection-settings"),
    path("collections/<int:pk>/uploads/", uploads.uploads, name="uploads"),
    path("collections/<int:pk>/uploads/paste/", uploads.paste, name="paste"),
    path("collections/<int:pk>/uploads/unsure/", uploads.unsure, name="unsure"),
    path("uploads/<int:pk>/failures/", uploads.failures, name="failures"),
    path("uploads/<int:pk>/retry/", uploads.retry, name="retry"),
    path("uploads/<int:pk>/dismiss/", uploads.dismiss, name="dismiss"),
    path("documents/<int:pk>/", documents.document, name="document"),
    path("documents/<int:pk>/details/", documents.details, name="details"),
    path("documents/<int:pk>/correct/", documents.correct, name="correct"),
    path("documents/<int:pk>/original/", documents.original, name="original"),
    path("documents/<int:pk>/pages/<int:number>/", documents.picture, name="picture"),
    path("jobs/<int:pk>/", jobs.job, name="job"),
    path("trash/", trash.contents, name="trash"),
    *(
        path(f"trash/{kind}s/<int:pk>/{view.__name__}/", view, {"kind": kind}, name=f"{view.__name__}-{kind}")
        for kind in ("document", "collection")
        for view in (trash.delete, trash.restore, trash.purge)
    ),
]
