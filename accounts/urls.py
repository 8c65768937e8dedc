from django.urls import path

from accounts.views import account, entry, people

app_name = "accounts"
urlpatterns = [
    path("sign-in/", entry.sign_in, name="sign-in"),
    path("sign-out/", entry.sign_out, name="sign-out"),
    path("join/<slug:secret>/", entry.join, name="join"),
    path("reset/<slug:secret>/", entry.reset_password, name="reset-password"),
    path("account/", account.account, name="account"),
    path("account/password/", account.change_password, name="change-password"),
    path("account/tokens/", account.api_tokens, name="tokens"),
    path("account/tokens/<uuid:token_id>/revoke/", account.revoke_token, name="revoke-token"),
    path("people/", people.everyone, name="people"),
    path("people/<uuid:person_id>/", people.change_person, name="change-person"),
    path("people/<uuid:person_id>/reset-link/", people.reset_link, name="reset-link"),
    path(
        "people/invitations/<uuid:invitation_id>/withdraw/",
        people.withdraw_invitation,
        name="withdraw-invitation",
    ),
]
