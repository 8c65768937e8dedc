from campaigns.models.battles import Battle, Side, Stage
from campaigns.models.campaign import Campaign, Entry, Member, Role
from campaigns.models.forces import Force, Holding, Mark, Territory, Unit
from campaigns.models.history import Dealing, Happening, ServiceLine

__all__ = [
    "Battle",
    "Campaign",
    "Dealing",
    "Entry",
    "Force",
    "Happening",
    "Holding",
    "Mark",
    "Member",
    "Role",
    "ServiceLine",
    "Side",
    "Stage",
    "Territory",
    "Unit",
]
