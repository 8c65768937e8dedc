from django.urls import URLPattern, URLResolver, include, path

from campaigns.rosters import views as rosters
from campaigns.views import (
    battles,
    corrections,
    entering,
    forces,
    lobby,
    organising,
    overview,
    players,
    reports,
    trading,
    units,
)

app_name = "campaigns"

_of_a_force = [
    path("", forces.force, name="force"),
    path("recruit/", trading.recruit, name="recruit"),
    path("buy/", trading.buy, name="buy"),
    path("equipment/", trading.sell_or_move, name="sell-or-move"),
    path("list/", rosters.upload, name="upload-list"),
    path("list/<uuid:upload_id>/", rosters.take, name="take-list"),
    path("ruling/", forces.adjust, name="adjust"),
    path("drop-out/", forces.drop_out, name="drop-out"),
]

_of_a_unit = [
    path("", units.unit, name="unit"),
    path("advance/", units.advance, name="advance"),
    path("injury/", units.describe_injury, name="describe-injury"),
    path("promote/", units.promote, name="promote"),
    path("rename/", units.rename, name="rename"),
    path("dismiss/", units.dismiss, name="dismiss"),
]

_of_a_battle = [
    path("", battles.battle, name="battle"),
    path("stake/", battles.stake, name="stake"),
    path("settle/", battles.settle, name="settle"),
    path("call-off/", battles.call_off, name="call-off"),
    path("<uuid:force_id>/units/", battles.lineup, name="lineup"),
    path("<uuid:force_id>/report/", reports.report, name="report"),
    path("<uuid:force_id>/report/preview/", reports.preview, name="preview-report"),
    path("<uuid:force_id>/confirm/", battles.confirm, name="confirm"),
    path("<uuid:force_id>/dispute/", battles.dispute, name="dispute"),
]

_of_an_entry = [
    path("", corrections.entry, name="entry"),
    path("amend/", corrections.amend, name="amend"),
    path("void/", corrections.void, name="void"),
    path("let-stand/", corrections.let_stand, name="let-stand"),
]

_of_a_campaign: list[URLPattern | URLResolver] = [
    path("", overview.campaign, name="campaign"),
    path("fallen/", overview.fallen, name="fallen"),
    path("rules/", overview.campaign_rules, name="rules"),
    path("timeline/", overview.timeline, name="timeline"),
    path("timeline/<int:number>/", include(_of_an_entry)),
    path("battles/", overview.battles, name="battles"),
    path("battles/new/", battles.challenge, name="challenge"),
    path("battles/<uuid:battle_id>/", include(_of_a_battle)),
    path("enter/", entering.enter, name="enter"),
    path("enter/<uuid:force_id>/", entering.enter_veterans, name="enter-veterans"),
    path("forces/<uuid:force_id>/", include(_of_a_force)),
    path("units/<uuid:unit_id>/", include(_of_a_unit)),
    path("players/", players.players, name="players"),
    path("players/<uuid:member_id>/role/", players.change_role, name="change-role"),
    path("players/<uuid:member_id>/remove/", players.remove_member, name="remove-member"),
    path("links/", players.links, name="links"),
    path("rounds/", organising.draw_round, name="draw-round"),
    path("map/", organising.draw_map, name="map"),
    path("map/give/", organising.give_territory, name="give-territory"),
    path("settings/", organising.settings, name="settings"),
    path("terms/", organising.terms, name="terms"),
    path("export/", organising.export, name="export"),
    path("finish/", organising.finish, name="finish"),
    path("delete/", organising.delete, name="delete"),
]

urlpatterns = [
    path("campaigns/", lobby.campaign_list, name="list"),
    path("campaigns/new/", lobby.new, name="new"),
    path("campaigns/import/", lobby.import_archive, name="import"),
    path("campaigns/join/<uuid:key>/", lobby.join, name="join"),
    path("campaigns/<uuid:key>/", include(_of_a_campaign)),
]
