from django.urls import path

from chains.review.views import aids, queue, review

app_name = "chains"
urlpatterns = [
    path("queue/", queue.queue, name="queue"),
    path("queue/next/", queue.next_decision, name="next"),
    path("queue/assign/", queue.assign, name="assign"),
    path("documents/<int:pk>/chain/", review.review, name="review"),
    path("documents/<int:pk>/chain/edit/", review.edit, name="edit"),
    path("documents/<int:pk>/chain/conclude/", review.conclude, name="conclude"),
    path("documents/<int:pk>/chain/undo-approval/", review.undo_approval, name="undo-approval"),
    path("documents/<int:pk>/chain/presence/", review.presence, name="presence"),
    path("documents/<int:pk>/chain/evidence/", aids.evidence, name="evidence"),
    path("documents/<int:pk>/chain/choices/", aids.choices, name="choices"),
]
