"""A task's campaign, and the items that it lets annotators at."""

from __future__ import annotations

import secrets
from dataclasses import asdict, dataclass

from ..errors import WordpathError
from ..records import Kind
from ..workspace import StoredItem, Workspace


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

    def __post_init__(self) -> None:
        if min(self.annotators_per_item, self.batch_size) < 1:
            raise WordpathError("An item needs at least one annotator, and a batch one item.")


def get_campaign(workspace: Workspace, kind: Kind) -> Campaign:
    return Campaign(**workspace.settings.get(f"campaign of {kind}s", {}))


def set_campaign(workspace: Workspace, kind: Kind, campaign: Campaign) -> None:
    if campaign.completion_codes:
        code_secret(workspace)  # Made now, so that showing a code never has to write.
    workspace.settings.set(f"campaign of {kind}s", asdict(campaign))


def has_code_secret(workspace: Workspace) -> bool:
    """Whether completion codes have ever been switched on."""
    return workspace.settings.get("secret") is not None


def code_secret(workspace: Workspace) -> bytes:
    """The key of completion codes. Unlike the workspace's UUID, no browser sees it."""
    if not has_code_secret(workspace):
        workspace.settings.set_once("secret", secrets.token_hex(32))
    return bytes.fromhex(workspace.settings.get("secret"))


def may_see(workspace: Workspace, stored: StoredItem) -> bool:
    """Whether the campaign lets annotators at this item today."""
    return get_campaign(workspace, stored.item.kind).collection in (None, stored.collection)


def may_label(workspace: Workspace, annotator: str, stored: StoredItem) -> bool:
    """A label can wait in a browser for days, while the campaign moves on. It still counts."""
    kind, collection = stored.item.kind, stored.collection
    return may_see(workspace, stored) or workspace.queue.has_opened(annotator, kind, collection)
