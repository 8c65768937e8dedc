from typing import Any

from rest_framework import serializers

from accounts.invitations import MOST_PLACES
from accounts.models import LABEL_LENGTH, NAME_LENGTH, Invitation, Token, User
from common.api.fields import TextField
from common.http import shareable_url


def _password() -> serializers.CharField:
    return serializers.CharField(trim_whitespace=False, style={"input_type": "password"})


class AccountSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ["id", "username", "is_owner", "is_active", "date_joined", "last_login"]
        read_only_fields = fields


class AccountNameSerializer(serializers.Serializer[Any]):
    username = TextField(max_length=NAME_LENGTH)


class AccountRoleSerializer(serializers.Serializer[Any]):
    is_owner = serializers.BooleanField(required=False)
    is_active = serializers.BooleanField(required=False, help_text="False suspends the account.")


class SignInSerializer(AccountNameSerializer):
    password = _password()
    token_name = TextField(max_length=LABEL_LENGTH, default="Signed in through the API")


class SignUpSerializer(AccountNameSerializer):
    secret = TextField(help_text="The last part of the invitation link.")
    password = _password()


class PasswordChangeSerializer(serializers.Serializer[Any]):
    current_password = _password()
    password = _password()


class PasswordResetSerializer(serializers.Serializer[Any]):
    secret = TextField(help_text="The last part of the reset link.")
    password = _password()


class ResetLinkSerializer(serializers.Serializer[Any]):
    url = serializers.URLField()


class TokenSerializer(serializers.ModelSerializer[Token]):
    name = TextField(max_length=LABEL_LENGTH)

    class Meta:
        model = Token
        fields = ["id", "name", "created_at", "last_used_on"]
        read_only_fields = ["last_used_on"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.SerializerMethodField(help_text="The secret. It is shown only once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]

    def get_token(self, token: Token) -> str:
        return str(self.context["secret"])


class AccountInvitationSerializer(serializers.ModelSerializer[Invitation]):
    note = TextField(max_length=LABEL_LENGTH, allow_blank=True, default="")
    places = serializers.IntegerField(
        min_value=1, max_value=MOST_PLACES, default=1, write_only=True
    )
    url = serializers.SerializerMethodField()

    class Meta:
        model = Invitation
        fields = ["id", "note", "places", "places_left", "secret", "url", "expires_at"]
        read_only_fields = ["places_left", "secret", "expires_at"]

    def get_url(self, invitation: Invitation) -> str:
        return shareable_url(self.context["request"], invitation.get_absolute_url())
