from django.urls import path

from chains.records import views

app_name = "records"
urlpatterns = [
    path("record/", views.settings, name="settings"),
    path("record/lists/<str:name>/", views.vocabulary, name="vocabulary"),
    path("record/choices/", views.choices, name="choices"),
    path("documents/<int:pk>/links/", views.links, name="links"),
]
