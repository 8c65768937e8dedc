"""Outside any one campaign: the list, starting one, importing one and joining one."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from accounts.current import actor, viewer
from campaigns.archive.format import LARGEST
from campaigns.forms.setup import ArchiveForm, NewCampaignForm
from campaigns.models import Role
from campaigns.selectors import own_campaigns
from campaigns.services import archives, campaigns, members, newcomers
from campaigns.waiting import tasks
from common.access import PUBLIC, SIGNED_IN, access
from common.files import read_upload
from common.forms import errors_on, posted
from common.http import go_to
from rulesets.registry import ruleset_for


def _cards(request: HttpRequest) -> list[dict[str, object]]:
    user = viewer(request)
    if user is None:
        return []
    playing = Count("forces", filter=Q(forces__withdrawn=False))
    rows = own_campaigns(user).annotate(force_count=playing).order_by("finished", "-created_at")
    return [{"campaign": row, "game": ruleset_for(row.game).name} for row in rows]


@access(PUBLIC)
def campaign_list(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/list.html", {"cards": _cards(request)})


def campaigns_panel(request: HttpRequest) -> str:
    return render_to_string(
        "campaigns/_home_campaigns.html", {"cards": _cards(request)[:3]}, request
    )


def tasks_panel(request: HttpRequest) -> str:
    waiting = tasks(actor(request))
    context = {"tasks": waiting, "named": True}
    return render_to_string("campaigns/_tasks.html", context, request) if waiting else ""


@access(SIGNED_IN)
def new(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(posted(request), actor(request))
    if form.is_valid():
        with errors_on(form):
            campaign = campaigns.create_campaign(actor=actor(request), **form.cleaned_data)
            return go_to(request, "campaigns:players", campaign.id)
    return render(request, "campaigns/new.html", {"form": form}, status=422 if form.errors else 200)


@access(SIGNED_IN)
def import_archive(request: HttpRequest) -> HttpResponse:
    form = ArchiveForm(posted(request), request.FILES or None)
    if form.is_valid():
        with errors_on(form):
            data = read_upload(form.cleaned_data["file"], limit=LARGEST)
            campaign = archives.import_campaign(actor=actor(request), data=data)
            messages.success(
                request, "Imported. Under Manage, take your seat and copy each player's link."
            )
            return go_to(request, "campaigns:players", campaign.id)
    status = 422 if form.errors else 200
    return render(request, "campaigns/import.html", {"form": form}, status=status)


@access(PUBLIC, write=SIGNED_IN)
def join(request: HttpRequest, key: UUID) -> HttpResponse:
    campaign, seat = members.invitation(key)
    if request.method == "POST":
        member = members.join(actor=actor(request), key=key)
        ready = campaign.finished or member.forces.exists()
        return go_to(request, "campaigns:campaign" if ready else "campaigns:enter", campaign.id)
    user = viewer(request)
    if user and seat is None and campaign.members.filter(user=user).exists():
        return go_to(request, "campaigns:campaign", campaign.id)
    context = {
        "campaign": campaign,
        "seat": seat,
        "game": ruleset_for(campaign.game).name,
        "organiser": campaign.members.filter(role=Role.ORGANISER).first(),
        "invitation": None if user else newcomers.invitation_to(campaign),
    }
    return render(request, "campaigns/join.html", context)
