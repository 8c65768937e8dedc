from django.urls import path

from accounts.api import views

app_name = "accounts-api"
urlpatterns = [
    path("account/", views.Account.as_view(), name="account"),
    path("account/join/", views.Join.as_view(), name="join"),
    path("account/sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("account/password/", views.Password.as_view(), name="password"),
    path("account/reset-password/", views.ResetPassword.as_view(), name="reset-password"),
    path("account/tokens/", views.Tokens.as_view(), name="tokens"),
    path("account/tokens/<uuid:token_id>/", views.OneToken.as_view(), name="token"),
    path("people/", views.People.as_view(), name="people"),
    path("people/<uuid:person_id>/", views.Person.as_view(), name="person"),
    path("people/<uuid:person_id>/reset-link/", views.ResetLink.as_view(), name="reset-link"),
    path("invitations/", views.Invitations.as_view(), name="invitations"),
    path("invitations/<uuid:invitation_id>/", views.OneInvitation.as_view(), name="invitation"),
]
