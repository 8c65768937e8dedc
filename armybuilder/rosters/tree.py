"""A roster as its file has it, in one shape for every version."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal, InvalidOperation
from functools import cached_property
from itertools import chain, count
from unicodedata import normalize

from armybuilder.rosters.limits import (
    DEEPEST,
    MOST_COLUMNS,
    MOST_CURRENCIES,
    MOST_PROFILES_AND_RULES,
    MOST_SELECTIONS,
)
from armybuilder.rosters.markup import plain
from armybuilder.rosters.nodes import Node
from rulesets.core.army import LONGEST_NAME
from rulesets.core.army_file import MOST_LINES
from rulesets.core.costs import COST_PLACES, MOST_COST, Costs
from rulesets.core.errors import GameError
from rulesets.core.words import figure
from rulesets.imported.profiles import FORCE, RuleText, StatLine

_NO_CATEGORY = ("", "(No Category)", "Uncategorised", "Uncategorized")
_OLD_CURRENCY = "points"


@dataclass(kw_only=True)
class Branch:
    """A selection, or a force without its selections."""

    name: str
    type: str
    number: int = 1
    custom_name: str = ""
    custom_notes: str = ""
    id: str = ""
    entry_id: str = ""
    force: str = ""
    role: str = ""
    keywords: tuple[str, ...] = ()
    stat_lines: tuple[StatLine, ...] = ()
    rules: tuple[RuleText, ...] = ()
    costs: dict[str, Decimal] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    branches: list["Branch"] = field(default_factory=list)

    def walk(self) -> Iterator["Branch"]:
        yield self
        for branch in self.branches:
            yield from branch.walk()


@dataclass(frozen=True)
class Top:
    """A selection at the top level, not yet read."""

    node: Node
    force: str
    role: str


class Tree:
    def __init__(self, root: Node) -> None:
        self.from_new_recruit = bool(root.get("generatedBy"))
        self._currencies: dict[str, str] = {}
        self._count = self._texts = 0
        self._force_names: Counter[str] = Counter()
        self.game_system = _line(root.get("gameSystemName"))
        self.declared = self._costs(root)
        self.limits = self._costs(root, "costLimits", "pointsLimit")
        self.roster = self._branch(root, "Roster", [root])
        self.forces: list[Branch] = []
        self.tops: list[Top] = []
        self._links: dict[str, tuple[str, dict[str, str]]] = {}
        self._add_forces(root, depth=1)
        self._add_linked_selections(root)

    @cached_property
    def selections(self) -> list[Branch]:
        """Those at the top level, of every force. Reading them is nearly all the work."""
        return [
            replace(self._selection(top.node, depth=1), force=top.force, role=top.role)
            for top in self.tops
        ]

    def _add_forces(self, parent: Node, depth: int) -> None:
        for node in (*parent.all("forces"), *parent.all("catalogueLinks")):
            self._make_room(depth)
            categories = node.all("categories")
            force = self._branch(node, "Force", [node, *categories])
            catalogue = _line(node.get("catalogueName"))
            label = self._numbered(force.custom_name or force.name)
            force.type, force.name = FORCE, " – ".join(filter(None, (force.name, catalogue)))
            self.forces.append(force)
            roles = {category.get("categoryId"): _role(category) for category in categories}
            self._links[node.get("id")] = label, roles
            self._add_selections(node.all("selections"), label, "")
            # Up to version 2.00, a selection sits inside the category that gives its role.
            for category in categories:
                self._add_selections(category.all("selections"), label, _role(category))
            self._add_forces(node, depth + 1)

    def _numbered(self, name: str) -> str:
        self._force_names[name] += 1
        return f"{name} {self._force_names[name]}" if self._force_names[name] > 1 else name

    def _add_linked_selections(self, root: Node) -> None:
        """In version 1, selections hang from the root and name their force and category."""
        for node in root.all("selections"):
            force, roles = self._links.get(node.get("catalogueLinkId"), ("", {}))
            self._add_selections([node], force, roles.get(node.get("categoryId"), ""))

    def _add_selections(self, nodes: Sequence[Node], force: str, role: str) -> None:
        self.tops += (Top(node, force, _primary(node.all("categories")) or role) for node in nodes)

    def _selection(self, node: Node, depth: int) -> Branch:
        self._make_room(depth)
        categories, inner = node.all("categories"), node.all("selections")
        branch = self._branch(node, "Unnamed", [node, *categories])
        if len(inner) > MOST_LINES:
            raise GameError(f"{_place(node)} holds more than {MOST_LINES:,} selections.")
        branch.role = _primary(categories)
        names = dict.fromkeys(map(_role, categories))
        branch.keywords = tuple(name for name in names if name not in ("", branch.role))
        branch.number = int(_number(node.get("number") or "1", node, "number"))
        branch.branches = [self._selection(one, depth + 1) for one in inner]
        return branch

    def _make_room(self, depth: int) -> None:
        self._count += 1
        if depth > DEEPEST:
            raise GameError(f"The roster is nested more than {DEEPEST} levels deep.")
        if self._count > MOST_SELECTIONS:
            raise GameError(f"The roster has more than {MOST_SELECTIONS:,} selections.")

    def _branch(self, node: Node, unnamed: str, holders: Sequence[Node]) -> Branch:
        rules = (self._rule(rule) for rule in self._shown(holders, "rules"))
        costs = self._costs(node)
        return Branch(
            name=_line(self._plain(node.first("name", "forceTypeName"))) or unnamed,
            type=node.get("type"),
            custom_name=_line(node.get("customName")),
            custom_notes=node.get("customNotes"),
            id=node.get("id"),
            entry_id=node.get("entryId"),
            stat_lines=tuple(dict.fromkeys(map(self._stat_line, self._shown(holders, "profiles")))),
            rules=tuple(dict.fromkeys(rule for rule in rules if rule.name or rule.text)),
            costs={name: costs[name] for name in self._currencies.values() if costs.get(name)},
        )

    def _shown(self, holders: Sequence[Node], container: str) -> list[Node]:
        nodes = [node for holder in holders for node in holder.all(container)]
        self._texts += len(nodes)
        if self._texts > MOST_PROFILES_AND_RULES:
            raise GameError(
                f"The roster has more than {MOST_PROFILES_AND_RULES:,} profiles and rules."
            )
        return [node for node in nodes if node.get("hidden").lower() != "true"]

    def _stat_line(self, node: Node) -> StatLine:
        cells: dict[str, str] = {}
        for characteristic in node.all("characteristics"):
            column = _unlike(_line(characteristic.get("name")) or "Value", cells)
            cells[column] = self._plain(characteristic.text or characteristic.get("value"))
            if len(cells) > MOST_COLUMNS:
                raise GameError(f"{_place(node)} has more than {MOST_COLUMNS} characteristics.")
        return StatLine(
            type=_line(node.first("typeName", "profileTypeName", "type")),
            name=_line(self._plain(node.get("name"))),
            columns=tuple(cells),
            values=tuple(cells.values()),
        )

    def _rule(self, node: Node) -> RuleText:
        name, text = (self._plain(node.get(part)) for part in ("name", "description"))
        return RuleText(name=_line(name), text=text)

    def _plain(self, text: str) -> str:
        return plain(text, italics=self.from_new_recruit)

    def _costs(self, node: Node, container: str = "costs", attribute: str = "points") -> Costs:
        costs: dict[str, Decimal] = {}
        for cost in node.all(container):
            currency = self._currency(cost.first("typeId", "costTypeId"), _line(cost.get("name")))
            costs[currency] = _number(cost.get("value") or "0", node, f"cost in {currency}")
        if not costs and (points := node.get(attribute)):
            costs[self._currency(_OLD_CURRENCY, _OLD_CURRENCY)] = _number(points, node, "cost")
        return costs

    def _currency(self, type_id: str, name: str) -> str:
        """The type id decides. Its name is the first that it had, made unlike any other's."""
        known = self._currencies
        key = type_id or next((key for key in known if known[key] == name), name)
        if key not in known:
            if len(known) == MOST_CURRENCIES:
                raise GameError(f"The roster has more than {MOST_CURRENCIES} kinds of cost.")
            known[key] = _unlike((name or key or "cost")[: LONGEST_NAME - 10], known.values())
        return known[key]


def _primary(categories: Sequence[Node]) -> str:
    return next((_role(one) for one in categories if one.get("primary").lower() == "true"), "")


def _role(category: Node) -> str:
    name = _line(category.get("name"))
    return "" if name in _NO_CATEGORY else name


def _line(text: str) -> str:
    return " ".join(normalize("NFC", text).split())


def _unlike(name: str, taken: Collection[str]) -> str:
    names = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(one for one in names if one not in taken)


def _number(text: str, owner: Node, what: str) -> Decimal:
    try:
        number = Decimal(text)
        if number.copy_abs() <= MOST_COST:
            return round(number, COST_PLACES)
    except InvalidOperation:
        pass
    raise GameError(
        f"{_place(owner)}: its {what} should be a number no larger than {figure(MOST_COST)}, "
        f"not “{text[:40]}”."
    )


def _place(node: Node) -> str:
    return f"“{node.get('name')[:60]}”" if node.get("name") else "A part with no name"
