"""Small rosters of a made-up game, written in New Recruit's JSON shape and saved in any form."""

import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree

from armybuilder.files import open_file
from rulesets.core.roll_call import roll_call

NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"
STEADY = "A steady unit never falls back while its banner stands, whatever it has lost. " * 4


def costs(**amounts):
    return [{"name": name, "typeId": f"{name}-id", "value": v} for name, v in amounts.items()]


def profile(type_name, name, hidden=False, **values):
    cells = [{"name": column, **({"$text": v} if v != "" else {})} for column, v in values.items()]
    return {
        "id": "p",
        "name": name,
        "hidden": hidden,
        "typeName": type_name,
        "characteristics": cells,
    }


def rule(name, text, hidden=False):
    return {"id": "r", "name": name, "hidden": hidden, "description": text}


def selection(name, *under, type="upgrade", number=1, pts=0, role=None, keywords=(), **more):
    categories = [{"name": word, "primary": False} for word in keywords]
    categories += [{"name": role, "primary": True}] if role else []
    return {
        "id": f"id-{name}",
        "entryId": f"link::entry-{name}",
        "name": name,
        "type": type,
        "number": number,
        "costs": costs(pts=pts),
        "categories": categories,
        "selections": list(under),
    } | more


def force(*selections, name="Warband", **more):
    return {"name": name, "catalogueName": "Fenfolk", "selections": list(selections)} | more


def roster(*selections, total=None, forces=None, **more):
    return {
        "name": "Reed Wardens",
        "gameSystemName": "Marsh Wars",
        "battleScribeVersion": "2.03",
        "costs": [] if total is None else costs(pts=total),
        "forces": forces or [force(*selections)],
    } | more


def pikemen(count=5, **more):
    pike = profile("Weapon", "Pike", Range="Melee", Damage="D6", Notes="")
    return (
        selection(
            "Pikemen",
            selection(
                "Pikeman",
                selection("Pike", number=count, pts=2 * count, profiles=[pike]),
                type="model",
                number=count,
                pts=8 * count,
                profiles=[profile("Warrior", "Pikeman", Move='5"', Skill="4+", Wounds="1")],
            ),
            type="unit",
            role="Line",
            keywords=["Infantry", "<CLAN>"],
            rules=[rule("Steady", STEADY)],
        )
        | more
    )


def warden(**more):
    stats = profile("Warrior", "Warden", Move='6"', Skill="3+", Wounds="4")
    gear = profile("Weapon", "Eel spear", Range='8"', Damage="2", Notes="Returns to the hand.")
    return (
        selection(
            "Warden",
            selection("Eel spear", pts=10, profiles=[gear]),
            type="model",
            pts=40,
            role="Leader",
            profiles=[stats],
            rules=[rule("Steady", STEADY)],
        )
        | more
    )


def doctrine():
    chosen = selection("Low Tide", pts=5, rules=[rule("Ebb", "Wade through water at full speed.")])
    return selection("Doctrine", chosen, role="Configuration")


def warband(**more):
    """105 pts: a warden, five pikemen and a doctrine."""
    return roster(doctrine(), warden(), pikemen(), total=105) | more


def as_json(tree):
    return json.dumps({"roster": tree | {"generatedBy": "New Recruit"}}).encode()


def as_xml(tree, renamed=None):
    root = etree.Element(f"{{{NAMESPACE}}}roster", nsmap={None: NAMESPACE})
    _fill(root, tree, renamed or {})
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)


def _fill(element, values, renamed):
    tag = etree.QName(element).localname
    for key, value in values.items():
        key = renamed.get((tag, key), key)
        if isinstance(value, list):
            container = etree.SubElement(element, f"{{{NAMESPACE}}}{key}")
            one = "category" if key == "categories" else key[:-1]
            for inner in value:
                _fill(etree.SubElement(container, f"{{{NAMESPACE}}}{one}"), inner, renamed)
        elif key in ("description", "customNotes"):
            etree.SubElement(element, f"{{{NAMESPACE}}}{key}").text = value
        elif key == "$text":
            element.text = str(value)
        else:
            element.set(key, str(value).lower() if isinstance(value, bool) else str(value))


def zipped(members, compression=ZIP_DEFLATED):
    buffer = BytesIO()
    with ZipFile(buffer, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def army_of(*selections, **more):
    return open_file(as_xml(roster(*selections, **more)))


def sheets(army):
    return [member.sheet for member in roll_call(army).members]


def shown(army):
    """All that a reader of the army is shown."""
    return army.name, army.costs, sheets(army), roll_call(army).army_sheet
