"""The only way to get an account: a link from an owner, or the one printed at first start."""

from datetime import timedelta
from uuid import UUID, uuid4

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Invitation, User
from accounts.passwords import require_fit_password
from accounts.people import claiming_name, has_owner, require_owner
from common.errors import NotFound, Refused

MOST_PLACES = 200
_LIFETIME = timedelta(days=14)
_SPENT = "This invitation has been used or has expired. Ask for a new link, or sign in."


def invite(
    *, actor: User, note: str = "", places: int = 1, invitation_id: UUID | None = None
) -> Invitation:
    """An app that gives the id can find the invitation again, and discard it."""
    require_owner(actor)
    if not 1 <= places <= MOST_PLACES:
        raise Refused(f"An invitation is for 1 to {MOST_PLACES} people.", field="places")
    return Invitation.objects.create(
        id=invitation_id or uuid4(),
        note=note,
        places_left=places,
        expires_at=timezone.now() + _LIFETIME,
    )


def invitation_if_open(invitation_id: UUID) -> Invitation | None:
    return _usable().filter(id=invitation_id).first()


def discard_invitation(invitation_id: UUID) -> None:
    Invitation.objects.filter(id=invitation_id).delete()


def open_invitations(*, actor: User) -> QuerySet[Invitation]:
    require_owner(actor)
    return _usable().filter(makes_owner=False)


def withdraw_invitation(*, actor: User, invitation_id: UUID) -> None:
    deleted, _ = open_invitations(actor=actor).filter(id=invitation_id).delete()
    if not deleted:
        raise NotFound("That invitation is no longer open.")


@transaction.atomic
def owner_invitation() -> Invitation | None:
    """The link that creates the owner's account, for as long as the server has no owner."""
    if has_owner():
        return None
    invitation, _ = Invitation.objects.update_or_create(
        makes_owner=True, places_left=1, defaults={"expires_at": timezone.now() + _LIFETIME}
    )
    return invitation


def find_invitation(secret: str) -> Invitation:
    invitation = _usable().filter(secret=secret).first()
    if invitation is None or (invitation.makes_owner and has_owner()):
        raise NotFound(_SPENT)
    return invitation


def join(*, secret: str, username: str, password: str) -> User:
    invitation = find_invitation(secret)
    require_fit_password(password)
    # Hashing is slow by design, so it is done before the database is locked.
    hashed = make_password(password)
    with transaction.atomic(), claiming_name(username) as name:
        if not _usable().filter(id=invitation.id).update(places_left=F("places_left") - 1):
            raise NotFound(_SPENT)
        return User.objects.create(username=name, password=hashed, is_owner=invitation.makes_owner)


def _usable() -> QuerySet[Invitation]:
    return Invitation.objects.filter(places_left__gt=0, expires_at__gt=timezone.now())
