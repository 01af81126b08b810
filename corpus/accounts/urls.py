from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from corpus.accounts import audit, login, people

app_name = "accounts"
urlpatterns = [
    path("first/<str:token>/", login.first_account, name="first"),
    path("login/", login.Login.as_view(), name="login"),
    path("logout/", login_not_required(LogoutView.as_view(next_page="accounts:login")), name="logout"),
    path("check/", login.check, name="check"),
    path("me/", people.me, name="me"),
    path("people/", people.people, name="people"),
    path("people/<int:pk>/", people.person, name="person"),
    path("people/collections/<int:pk>/", people.members, name="members"),
    path("audit/", audit.audit, name="audit"),
]
