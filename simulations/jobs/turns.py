"""Taking turns: whose chunk comes next, and recording each result exactly once."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import lru_cache, partial
from uuid import UUID

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.module_loading import import_string

from common.errors import Refused, as_readable
from rulesets.core.errors import GameError
from simulations.jobs import compiling
from simulations.jobs.work import KINDS, Json, Stage, Work
from simulations.models import Chunk, Job

LEASE = timedelta(seconds=8)
"""A chunk whose worker has been silent for this long goes to another."""
MOST_ATTEMPTS = 5

_log = logging.getLogger(__name__)
_in_hand: set[int] = set()


def waiting_chunks() -> QuerySet[Chunk]:
    is_free = Q(held_at=None) | Q(held_at__lt=Now() - LEASE)
    return Chunk.objects.filter(is_free, result__isnull=True)


def chunks_in_hand() -> int:
    return len(_in_hand)


def renew_leases() -> None:
    ageing = Chunk.objects.filter(id__in=_in_hand.copy(), held_at__lt=Now() - LEASE / 8)
    # One row at a time, which cannot deadlock with a job that is deleting all of its chunks.
    for chunk_id in list(ageing.values_list("id", flat=True)):
        Chunk.objects.filter(id=chunk_id).update(held_at=Now())


def take_turn(call_next: Callable[[], object] = lambda: None) -> bool:
    """Do the fairest chunk, if any is waiting. `call_next` asks for another turn to be taken."""
    chunk = claim_chunk()
    if chunk is None:
        return False
    _in_hand.add(chunk.id)
    try:
        # Called before the work, so that every idle worker is soon drawn in.
        call_next()
        if finish_chunk(chunk):
            call_next()
    finally:
        _in_hand.discard(chunk.id)
    return True


def claim_chunk() -> Chunk | None:
    for job_id in _jobs_in_turn():
        with transaction.atomic():
            # This also locks the job, which every write to its chunks does first.
            unfinished = Job.objects.filter(id=job_id, state__in=Job.UNFINISHED)
            unfinished.update(state=Job.State.RUNNING, last_turn_at=timezone.now())
            if chunk := waiting_chunks().filter(job=job_id).first():
                chunk.attempts += 1
                Chunk.objects.filter(id=chunk.id).update(held_at=Now(), attempts=chunk.attempts)
                return chunk
    return None


def finish_chunk(chunk: Chunk) -> bool:
    """Do the chunk and record it, or fail its job. True if new chunks are waiting as a result."""
    try:
        return _work_on(chunk)()
    except Job.DoesNotExist:
        return False
    except DatabaseError:
        # The work is not at fault. The lease will run out, and the chunk be tried again.
        raise
    except Exception as error:
        end_job(chunk.job_id, Job.State.FAILED, problem=_explain(error, chunk))
        return False


@transaction.atomic
def end_job(job_id: UUID, state: Job.State, *, problem: str = "") -> bool:
    """False if it had ended already."""
    unfinished = Job.objects.filter(id=job_id, state__in=Job.UNFINISHED)
    ended = unfinished.update(state=state, problem=problem, activity="", finished_at=timezone.now())
    Chunk.objects.filter(job=job_id).delete()
    return bool(ended)


def _jobs_in_turn() -> list[UUID]:
    """The player who has waited longest comes first, and among their jobs likewise."""
    jobs = list(
        Job.objects.filter(state__in=Job.UNFINISHED)
        .annotate(is_waiting=Exists(waiting_chunks().filter(job=OuterRef("id"))))
        .order_by(F("last_turn_at").asc(nulls_first=True), "created_at")
        .only("owner", "game")
    )
    latest_turn = {job.owner_id: place for place, job in enumerate(jobs)}
    jobs.sort(key=lambda job: latest_turn[job.owner_id])
    return [job.id for job in jobs if job.is_waiting and not _is_compiling(job.game)]


def _is_compiling(game: str) -> bool:
    try:
        return not compiling.is_ready(game)
    except GameError:
        # The game has been removed. Its job gets a turn, in which to fail and say so.
        return False


def _work_on(chunk: Chunk) -> Callable[[], bool]:
    """Compute outside any transaction, and give the write that records the outcome."""
    if chunk.attempts > MOST_ATTEMPTS:
        raise Refused(f"Workers stopped {MOST_ATTEMPTS} times in the same run of battles.")
    work = _work_of(chunk.job_id)
    if chunk.ask is not None:
        return partial(_record_result, chunk, work, work.do(chunk.ask))
    findings = Job.objects.values_list("findings", flat=True).get(id=chunk.job_id)
    stage = Chunk.objects.filter(job=chunk.job_id).values_list("result", flat=True)
    results = [result for result in stage if result is not None]
    if not Chunk.objects.filter(id=chunk.id).exists():
        # The job has moved on, so what was just read may belong to another stage.
        return lambda: False
    return partial(_begin_stage, chunk, work.plan(findings, results))


@lru_cache(maxsize=16)
def _work_of(job_id: UUID) -> Work:
    job = Job.objects.only("kind", "terms").get(id=job_id)
    work: Work = import_string(KINDS[job.kind])(job.terms)
    return work


@transaction.atomic
def _record_result(chunk: Chunk, work: Work, result: Json) -> bool:
    job = _locked_job(chunk)
    undone = Chunk.objects.filter(job=job, result__isnull=True)
    if not undone.filter(id=chunk.id).update(result=result):
        return False
    job.findings = work.add(job.findings, result)
    job.fought += chunk.battles
    job.save(update_fields=["findings", "fought"])
    if undone.exists():
        return False
    Chunk.objects.create(job=job)
    return True


@transaction.atomic
def _begin_stage(planner: Chunk, stage: Stage) -> bool:
    job = _locked_job(planner)
    if not job.chunks.filter(id=planner.id).exists():
        return False
    job.chunks.all().delete()
    Chunk.objects.bulk_create(Chunk(job=job, ask=p.ask, battles=p.battles) for p in stage.parts)
    job.findings, job.activity = stage.findings, stage.activity
    job.battles = job.battles if stage.battles is None else stage.battles
    job.save(update_fields=["findings", "activity", "battles"])
    if not stage.parts:
        end_job(job.id, Job.State.DONE)
    return bool(stage.parts)


def _locked_job(chunk: Chunk) -> Job:
    return Job.objects.select_for_update().defer("terms").get(id=chunk.job_id)


def _explain(error: Exception, chunk: Chunk) -> str:
    if readable := as_readable(error):
        return str(readable)
    _log.error("Job %s failed", chunk.job_id, exc_info=error)
    return f"The simulator met a fault ({type(error).__name__}). The worker's log has the details."
