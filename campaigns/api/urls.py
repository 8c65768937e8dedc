from django.urls import URLPattern, URLResolver, include, path

from campaigns.api import battles, campaigns, forces, ledger
from campaigns.rosters import api as rosters

app_name = "campaigns-api"

_of_a_force = [
    path("", forces.OneForce.as_view(), name="force"),
    path("statement/", forces.Statement.as_view(), name="statement"),
    path("prices/", forces.Prices.as_view(), name="prices"),
    path("recruits/", forces.Recruits.as_view(), name="recruits"),
    path("purchases/", forces.Purchases.as_view(), name="purchases"),
    path("sales/", forces.Sales.as_view(), name="sales"),
    path("moves/", forces.Moves.as_view(), name="moves"),
    path("lists/<uuid:upload_id>/", rosters.TakeList.as_view(), name="take-list"),
    path("lists/<uuid:upload_id>/preview/", rosters.ListPreview.as_view(), name="preview-list"),
    path("rulings/", forces.Rulings.as_view(), name="rulings"),
    path("drop-out/", forces.DropOut.as_view(), name="drop-out"),
]

_of_a_unit = [
    path("", forces.OneUnit.as_view(), name="unit"),
    path("advances/", forces.Advances.as_view(), name="advances"),
    path("injury/", forces.Injury.as_view(), name="injury"),
    path("promotion/", forces.Promotion.as_view(), name="promotion"),
    path("name/", forces.Name.as_view(), name="name"),
    path("dismissal/", forces.Dismissal.as_view(), name="dismissal"),
]

_of_a_side = [
    path("units/", battles.Lineup.as_view(), name="lineup"),
    path("report/", battles.SideReport.as_view(), name="report"),
    path("report/preview/", battles.ReportPreview.as_view(), name="preview-report"),
    path("confirmation/", battles.Confirmation.as_view(), name="confirmation"),
    path("dispute/", battles.Dispute.as_view(), name="dispute"),
]

_of_a_battle: list[URLPattern | URLResolver] = [
    path("", battles.OneBattle.as_view(), name="battle"),
    path("stake/", battles.Stake.as_view(), name="stake"),
    path("settlement/", battles.Settlement.as_view(), name="settlement"),
    path("sides/<uuid:force_id>/", include(_of_a_side)),
]

_of_an_entry = [
    path("", ledger.OneEntry.as_view(), name="entry"),
    path("correction/", ledger.Correction.as_view(), name="correction"),
    path("correction/preview/", ledger.CorrectionPreview.as_view(), name="preview-correction"),
    path("acceptance/", ledger.Acceptance.as_view(), name="acceptance"),
]

_of_a_campaign: list[URLPattern | URLResolver] = [
    path("", campaigns.OneCampaign.as_view(), name="campaign"),
    path("terms/", campaigns.Terms.as_view(), name="terms"),
    path("map/", campaigns.Map.as_view(), name="map"),
    path("map/gifts/", campaigns.TerritoryGifts.as_view(), name="territory-gifts"),
    path("links/", campaigns.Links.as_view(), name="links"),
    path("finish/", campaigns.Finish.as_view(), name="finish"),
    path("export/", campaigns.Export.as_view(), name="export"),
    path("members/", campaigns.Members.as_view(), name="members"),
    path("members/<uuid:member_id>/", campaigns.OneMember.as_view(), name="member"),
    path("forces/", forces.Forces.as_view(), name="forces"),
    path("forces/<uuid:force_id>/", include(_of_a_force)),
    path("units/<uuid:unit_id>/", include(_of_a_unit)),
    path("fallen/", forces.Fallen.as_view(), name="fallen"),
    path("rounds/", battles.Rounds.as_view(), name="rounds"),
    path("battles/", battles.Battles.as_view(), name="battles"),
    path("battles/<uuid:battle_id>/", include(_of_a_battle)),
    path("entries/", ledger.Entries.as_view(), name="entries"),
    path("entries/<int:number>/", include(_of_an_entry)),
]

urlpatterns = [
    path("campaigns/", campaigns.Campaigns.as_view(), name="campaigns"),
    path("campaigns/import/", campaigns.Import.as_view(), name="import"),
    path("campaigns/join/", campaigns.Join.as_view(), name="join"),
    path("campaigns/tasks/", campaigns.Tasks.as_view(), name="tasks"),
    path("campaigns/<uuid:key>/", include(_of_a_campaign)),
]
