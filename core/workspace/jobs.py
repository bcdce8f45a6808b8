"""Training jobs: how pages and a worker process talk, whichever of them is restarted."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

import sqlalchemy as sa

from ..errors import WordpathError
from .database import Database
from .schema import jobs

State = Literal["running", "done", "failed", "cancelled", "dead"]

STALE_AFTER = timedelta(seconds=30)
"""A worker must call `heartbeat` well within this, or its job counts as dead."""


@dataclass(frozen=True)
class Job:
    """`request`, `progress` and `result` are JSON values that only the caller interprets."""

    id: int
    state: State
    request: Any
    progress: Any
    result: Any
    error: str | None
    cancel_requested: bool
    started: datetime
    heartbeat: datetime
    """The last sign of life; for a finished job, the time when it ended."""

    @property
    def busy(self) -> bool:
        """Whether a new job must wait. Once it has published a result, a job gives way."""
        return self.state == "running" and self.result is None


class Jobs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def start(self, request: Any) -> tuple[Job, bool]:
        """A new job and True, or the busy one and False. Call a worker only on True."""
        with self._database.write() as connection:
            latest = _latest(connection)
            if latest and latest.busy:
                return latest, False
            # Should a silent worker wake up, it must not find its job still running.
            ended = "cancelled" if latest and latest.state == "running" else "dead"
            connection.execute(jobs.update().where(jobs.c.state == "running").values(state=ended))
            now = datetime.now(UTC)
            insert = jobs.insert().values(
                state="running", request=request, started=now, heartbeat=now, cancel_requested=False
            )
            return _job(connection.execute(insert.returning(jobs)).one()), True

    def heartbeat(self, id: int, progress: Any = None) -> bool:
        """Show life, and new progress if given. False means stop: cancelled, or given up on."""
        news = {} if progress is None else {"progress": progress}
        job = self._update(id, heartbeat=datetime.now(UTC), **news)
        return job is not None and not job.cancel_requested

    def publish(self, id: int, result: Any) -> None:
        """Give the result so far, which stays however the job ends."""
        self._update(id, result=result)

    def cancel(self, id: int) -> None:
        """Ask the worker to stop, which it learns from its next heartbeat."""
        self._update(id, cancel_requested=True)

    def finish(self, id: int, result: Any = None, *, error: str | None = None) -> None:
        """End a job: failed with an error, cancelled if asked to and without result, else done."""
        state: State = "done" if error is None else "failed"
        if error is None and result is None and self.get(id).cancel_requested:
            state = "cancelled"
        news = {} if result is None else {"result": result}
        self._update(id, state=state, error=error, heartbeat=datetime.now(UTC), **news)

    def get(self, id: int) -> Job:
        with self._database.read() as connection:
            row = connection.execute(jobs.select().where(jobs.c.key == id)).first()
        if row is None:
            raise WordpathError(f"This workspace has no training job {id}. Start training again.")
        return _job(row)

    def latest(self) -> Job | None:
        with self._database.read() as connection:
            return _latest(connection)

    def with_results(self) -> Iterator[Job]:
        """The newest first. Each is read only when it is reached."""
        with self._database.read() as connection:
            ids = connection.scalars(sa.select(jobs.c.key).order_by(jobs.c.key.desc())).all()
        return (job for job in map(self.get, ids) if job.result is not None)

    def _update(self, id: int, **values: Any) -> Job | None:
        """Change a job, unless it has ended."""
        update = jobs.update().where(jobs.c.key == id, jobs.c.state == "running").values(**values)
        with self._database.write() as connection:
            row = connection.execute(update.returning(jobs)).first()
        return None if row is None else _job(row)


def _latest(connection: sa.Connection) -> Job | None:
    row = connection.execute(jobs.select().order_by(jobs.c.key.desc()).limit(1)).first()
    return None if row is None else _job(row)


def _job(row: sa.Row[Any]) -> Job:
    silent = row.state == "running" and datetime.now(UTC) - row.heartbeat > STALE_AFTER
    return Job(
        id=row.key,
        state="dead" if silent else row.state,
        request=row.request,
        progress=row.progress,
        result=row.result,
        error=row.error,
        cancel_requested=row.cancel_requested,
        started=row.started,
        heartbeat=row.heartbeat,
    )
