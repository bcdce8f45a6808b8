"""What the organiser has set: a campaign for each task, and the rules for gold."""

from __future__ import annotations

import secrets
from dataclasses import asdict, dataclass
from typing import Any

import sqlalchemy as sa

from ..errors import WordpathError
from ..records import Kind
from .database import Database
from .schema import workspace


@dataclass(frozen=True)
class Campaign:
    """How one task is run. The numbers are those of Li et al."""

    collection: str | None = None
    """What annotators label. None lets them choose among all."""
    annotators_per_item: int = 3
    batch_size: int = 5
    instructions: str = ""
    """Empty means the task's own."""
    completion_codes: bool = False
    shuffle: bool = False
    """Whether candidates are shown in an order of their own for each annotator and item."""
    suggestions: bool = False
    """Whether a model's answer is the starting point."""
    least_sure_first: bool = False
    """Whether the queue goes by its stored priorities."""

    def __post_init__(self) -> None:
        if min(self.annotators_per_item, self.batch_size) < 1:
            raise WordpathError("An item needs at least one annotator, and a batch one item.")


class Settings:
    """JSON values by name, so that a new setting needs no migration."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str, default: Any = None) -> Any:
        with self._database.read() as connection:
            return _stored(connection).get(name, default)

    def set(self, name: str, value: Any) -> None:
        with self._database.write() as connection:
            changed = _stored(connection) | {name: value}
            connection.execute(workspace.update().values(settings=changed))

    def campaign(self, kind: Kind) -> Campaign:
        return Campaign(**self.get(f"campaign of {kind}s", {}))

    def set_campaign(self, kind: Kind, campaign: Campaign) -> None:
        if campaign.completion_codes:
            self.secret()  # Made now, so that showing a code never has to write.
        self.set(f"campaign of {kind}s", asdict(campaign))

    def has_secret(self) -> bool:
        """Whether completion codes have ever been switched on."""
        return self.get("secret") is not None

    def secret(self) -> bytes:
        """The key of completion codes. Unlike the workspace's UUID, no browser sees it."""
        if not self.has_secret():
            with self._database.write() as connection:
                settings = {"secret": secrets.token_hex(32)} | _stored(connection)
                connection.execute(workspace.update().values(settings=settings))
        return bytes.fromhex(self.get("secret"))


def _stored(connection: sa.Connection) -> dict[str, Any]:
    return dict(connection.execute(sa.select(workspace.c.settings)).scalar_one())
