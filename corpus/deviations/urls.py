from django.urls import path

from corpus.deviations import views

app_name = "deviations"
urlpatterns = [
    path("collections/<int:pk>/deviations/", views.work_list, name="list"),
    path("documents/<int:pk>/deviations/", views.document, name="document"),
    path("documents/<int:pk>/deviations/judge/", views.assess, name="assess"),
    path("documents/<int:pk>/deviations/report.docx", views.report, {"format": "docx"}, name="docx"),
    path("documents/<int:pk>/deviations/report.csv", views.report, {"format": "csv"}, name="csv"),
]
