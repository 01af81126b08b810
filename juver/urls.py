from django.urls import include, path

from juver.overview import overview

urlpatterns = [
    path("", overview, name="home"),
    path("accounts/", include("corpus.accounts.urls")),
    path("training/", include("chains.training.urls")),
    path("statutes/", include("corpus.statutes.urls")),
    path("", include("corpus.urls")),
    path("", include("corpus.passages.urls")),
    path("", include("corpus.deviations.urls")),
    path("", include("chains.urls")),
    path("", include("chains.records.urls")),
    path("", include("chains.search.urls")),
    path("", include("chains.export.urls")),
    path("", include("juver.api.urls")),
]

handler400 = "juver.errors.bad_request"
handler403 = "juver.errors.forbidden"
handler404 = "juver.errors.not_found"
handler500 = "juver.errors.server_error"
