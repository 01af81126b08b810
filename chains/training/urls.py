from django.urls import path

from chains.training.views import evaluation, habits, overview

app_name = "training"
urlpatterns = [
    path("", overview.overview, name="overview"),
    path("train/<slug:method>/", overview.train, name="train"),
    path("schedule/", overview.set_schedule, name="schedule"),
    path("starter/activate/", overview.activate, name="activate-starter"),
    path("versions/<int:pk>/activate/", overview.activate, name="activate"),
    path("backlog/", overview.backlog, name="backlog"),
    path("habits/", habits.habits, name="habits"),
    path("habits/write/", habits.write, name="write-habit"),
    path("habits/decide/", habits.decide, name="decide-habit"),
    path("habits/preferences/", habits.set_preferences, name="preferences"),
    path("evaluation/", evaluation.evaluation, name="evaluation"),
    path("evaluation/run/", evaluation.run, name="evaluate"),
]
