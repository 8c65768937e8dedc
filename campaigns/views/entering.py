"""Entering an army, or veterans, in a campaign."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from accounts.current import actor
from armybuilder.files import LARGEST_FILE, open_file
from armybuilder.selectors import open_army
from campaigns import selectors
from campaigns.armies import army_of
from campaigns.forms.setup import EntryForm, VeteransForm
from campaigns.models import Force
from campaigns.selectors import Visit
from campaigns.services import forces
from campaigns.views.frame import asked_id, editing, form_page, url
from common.errors import Refused
from common.files import read_upload
from common.forms import posted
from rulesets.core.costs import written


def _welcome(request: HttpRequest, seen: Visit, force: Force) -> str:
    messages.success(request, f"{force.name} has entered {seen.campaign.name}.")
    return url(seen, "force", force.id)


@editing
def enter(request: HttpRequest, seen: Visit) -> HttpResponse:
    def copy(given: dict[str, Any]) -> str:
        reference, upload = given.pop("army"), given.pop("file")
        if not reference and not upload:
            raise Refused("Choose an army, or a file.")
        army = (
            open_file(read_upload(upload, limit=LARGEST_FILE))
            if upload
            else open_army(actor=user, reference=reference)
        )
        force = forces.enter_army(actor=user, campaign=seen.campaign, army=army, **given)
        return _welcome(request, seen, force)

    seen.require(not seen.campaign.finished)
    user, initial = actor(request), {"member": asked_id(request, "member")}
    return form_page(
        request,
        seen,
        EntryForm(posted(request), request.FILES or None, user, seen, initial=initial),
        copy,
        back=url(seen, "campaign"),
        template="enter",
        veterans=selectors.veterans(user, seen.campaign.game),
    )


@editing
def enter_veterans(request: HttpRequest, seen: Visit, force_id: UUID) -> HttpResponse:
    def bring(given: dict[str, Any]) -> str:
        force = forces.enter_veterans(actor=user, campaign=seen.campaign, veterans=old, **given)
        return _welcome(request, seen, force)

    user = actor(request)
    old = selectors.veteran(user, seen.campaign.game, force_id)
    state = selectors.visit(user, old.campaign_id).state(force_id)
    army = army_of(state.force(force_id), state.terms)
    costs = {unit.id: f"({written(unit.costs)})" if unit.costs else "" for unit in army.units}
    return form_page(
        request,
        seen,
        VeteransForm(posted(request), seen, state.force(force_id), costs),
        bring,
        back=url(seen, "enter"),
        title=f"Veterans of {old.name}",
        intro="They keep their levels, advances, injuries and equipment, and must fit the budget.",
        submit="Enter them",
    )
