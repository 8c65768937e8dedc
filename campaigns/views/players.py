"""Who is in a campaign, and the links that let people in."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from accounts.current import actor
from campaigns.forms.setup import NameForm
from campaigns.models import Role
from campaigns.selectors import Visit
from campaigns.services import campaigns, members, newcomers
from campaigns.views.frame import acting, button, editing, form_page, url
from common.errors import Refused
from common.forms import posted
from common.http import go_to, is_reachable_by_others

_SWITCHES = ("joinable", "creates_accounts", "shared")


@editing
def players(request: HttpRequest, seen: Visit) -> HttpResponse:
    def add(given: dict[str, Any]) -> None:
        members.add_player(actor=actor(request), campaign=seen.campaign, **given)

    return form_page(
        request,
        seen,
        NameForm(posted(request)),
        add,
        back=url(seen, "players"),
        template="players",
        tab="players",
        seats=seen.campaign.members.prefetch_related("forces"),
        invitation=seen.runs and newcomers.invitation_to(seen.campaign),
        reachable=is_reachable_by_others(request),
    )


@acting
def change_role(request: HttpRequest, seen: Visit, member_id: UUID) -> HttpResponse:
    def change() -> str:
        role = request.POST.get("role", "")
        if role not in Role.values:
            raise Refused("There is no such role.")
        member = members.set_role(actor=actor(request), member=seen.seat(member_id), role=role)
        return f"{member.name} is now {'the' if role == Role.ORGANISER else 'a'} {role}."

    return button(request, change, then=url(seen, "players"))


@acting
def remove_member(request: HttpRequest, seen: Visit, member_id: UUID) -> HttpResponse:
    member = seen.seat(member_id)
    members.remove_member(actor=actor(request), member=member)
    return go_to(request, "campaigns:list" if member == seen.member else url(seen, "players"))


@acting
def links(request: HttpRequest, seen: Visit) -> HttpResponse:
    switches = {key: request.POST[key] == "on" for key in _SWITCHES if key in request.POST}
    campaigns.set_links(actor=actor(request), campaign=seen.campaign, **switches)
    return go_to(request, url(seen, "players"))
