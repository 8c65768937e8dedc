"""Pricing an Armory, and taking up the prices."""

from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal
from uuid import UUID

from django.db import transaction

from accounts.models import User
from armory import models
from armory.selectors import load_armory, owns, readable_armory
from armory.services.armories import copy_armory
from armory.services.entries import set_prices
from common.errors import Refused
from rulesets.core.armory import Entry
from rulesets.core.words import look_up
from simulations.jobs.compiling import simulator_for
from simulations.jobs.services import start_job
from simulations.lab.pricing import work
from simulations.lab.pricing.market import Market
from simulations.lab.pricing.report import Report, Suggestion, report_of
from simulations.lab.snapshot import entries_on_sale
from simulations.lab.studies import finished_study, has_result
from simulations.models import Job
from simulations.seeds import given_or_new


@dataclass(frozen=True)
class PriceChange:
    entry: Entry
    """As it is now."""
    suggestion: Suggestion


@dataclass(frozen=True)
class Preview:
    armory: models.Armory
    report: Report
    makes_a_copy: bool
    changes: list[PriceChange]
    outdated: list[str]
    """Entries that have been edited or retired since the study, and so are left alone."""


def start_pricing(*, actor: User, armory_id: UUID, seed: int | None = None) -> Job:
    """The study keeps the Armory as it is now."""
    row = readable_armory(actor, armory_id)
    simulator_for(row.game)
    armory = load_armory(row)
    market = Market(armory)
    terms = work.terms_of(armory, seed=given_or_new(seed))
    return start_job(
        actor=actor,
        kind=work.KIND,
        game=row.game,
        title=f"{'Prices' if market.has_prices else 'Ratings'} for {row.name}",
        terms=terms | {"armory_id": str(row.id)},
        battles=work.EFFORT.battles,
    )


def report_in(job: Job) -> Report | None:
    return report_of(job.terms, job.findings) if has_result(job, work.KIND) else None


def preview_prices(*, actor: User, study_id: UUID) -> Preview:
    job = finished_study(actor, study_id, work.KIND)
    report = report_of(job.terms, job.findings)
    if report.ruleset.currency is None:
        raise Refused(f"{report.ruleset.name} has no prices to change.")
    row = readable_armory(actor, UUID(job.terms["armory_id"]))
    now = {entry.id: entry for entry in entries_on_sale(load_armory(row))}
    changes, outdated = [], []
    for line in report.suggestions:
        entry = now.get(line.entry.id)
        if entry is None or entry.profile != line.entry.profile:
            outdated.append(line.entry.name)
        elif entry.price != line.price:
            changes.append(PriceChange(entry, line))
    return Preview(row, report, not owns(actor, row), changes, outdated)


@transaction.atomic
def apply_prices(
    *, actor: User, study_id: UUID, entries: Collection[str] | None = None
) -> models.Armory:
    """Those of the named entries, or all. An Armory that is not the actor's is copied first."""
    preview = preview_prices(actor=actor, study_id=study_id)
    changes = {change.entry.name: change for change in preview.changes}
    chosen = [look_up(name, changes, "suggested price") for name in entries or ()]
    if entries is None:
        chosen = preview.changes
    if not chosen:
        raise Refused("Choose at least one price to change.", field="entries")
    prices: dict[tuple[str, str], Decimal] = {
        (change.entry.kind, change.entry.name): change.suggestion.price for change in chosen
    }
    row = preview.armory
    if preview.makes_a_copy:
        row = copy_armory(actor=actor, armory_id=row.id)
    by_id = {
        entry.id: prices[entry.kind, entry.name]
        for entry in entries_on_sale(load_armory(row))
        if entry.id and (entry.kind, entry.name) in prices
    }
    set_prices(actor=actor, armory_id=row.id, prices=by_id)
    return row
