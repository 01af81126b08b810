from django.urls import path

from corpus.deviations.views import comparison, document, worklist

app_name = "deviations"
urlpatterns = [
    path("collections/<int:pk>/deviations/", worklist.work_list, name="list"),
    path("documents/<int:pk>/deviations/", document.document, name="document"),
    path("documents/<int:pk>/deviations/judge/", worklist.assess, name="assess"),
    path("documents/<int:pk>/deviations/report.docx", document.report, {"format": "docx"}, name="docx"),
    path("documents/<int:pk>/deviations/report.csv", document.report, {"format": "csv"}, name="csv"),
    path("documents/<int:pk>/deviations/template/", comparison.template, name="template"),
    path("documents/<int:pk>/deviations/compare/", comparison.choose, name="choose"),
    path("documents/<int:pk>/deviations/compare/<int:other>/", comparison.comparison, name="comparison"),
    path(
        "documents/<int:pk>/deviations/compare/<int:other>/report.docx",
        comparison.comparison_report,
        name="comparison-docx",
    ),
]
