"""Sides and helpers of a game in progress, without the site."""

from rulesets.core.army_file import army_from_json
from rulesets.core.at_table import Piece, Side
from rulesets.core.helpers import Occasion
from rulesets.core.profiles import parse
from rulesets.core.roll_call import roll_call
from rulesets.registry import ruleset_for


def side(game, *units, name="Ours"):
    """Each unit is as in an army file, with its tracked `values` where they have changed."""
    written = [{key: value for key, value in unit.items() if key != "values"} for unit in units]
    army = army_from_json(
        {"format": "muster-army", "version": 1, "game": game, "name": name, "units": written}
    )
    pieces = []
    for member, unit in zip(roll_call(army).members, units, strict=True):
        tracks = {track.key: track for track in member.sheet.tracks}
        values = {key: track.start for key, track in tracks.items()} | unit.get("values", {})
        pieces.append(Piece(member.unit, army, tracks, values))
    counted = (track for helper in ruleset_for(game).helpers for track in helper.army_tracks(army))
    return Side(army, tuple(pieces), {track.key: track.start for track in counted})


def plan(key, ours, theirs=None, weapon="", **settings):
    """About the first unit of each side."""
    helper = next(h for h in ruleset_for(ours.army.game).helpers if h.key == key)
    sides = (ours, theirs) if theirs else (ours,)
    piece, target = ours.pieces[0], sides[-1].pieces[0]
    weapon = weapon or next(iter(helper.weapons(piece)), "")
    occasion = Occasion(sides=sides, side=ours, piece=piece, target=target, weapon=weapon)
    return helper.plan(occasion, parse(helper.settings, {**helper.known(occasion), **settings}))


def chances(planned):
    return {chance.key: chance.probability for chance in planned.chances}


def changes(verdict):
    return [(change.track, change.value) for change in verdict.changes]
