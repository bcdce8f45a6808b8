"""How long 20 annotators, who each save every two seconds, wait for the server.

Twenty browsers would need more CPU than the server that they measure. So each annotator's messages
are recorded in Chromium, one annotator at a time, and then sent all at once to a server on a copy
of the workspace as it was before. The peer is one annotator alone.
"""

from __future__ import annotations

import asyncio
import random
import shutil
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median, quantiles

from core.systems import Recipe
from core.training.jobs.launching import TrainingRequest, start_training
from core.workspace import Workspace

from .corpora import argument_parser, load, print_table
from .editor_speed import workspace_with
from .replaying import A_LABEL, Messages, answer, connected, recorded
from .serving import APP, chromium, served

_ANNOTATORS, _SAVES, _SECONDS_BETWEEN = 20, 10, 2.0
# As the Train page asks for it.
_TRAINING = TrainingRequest(["crf"], recipe=Recipe().with_usual_start(), score=True)


async def replayed(
    address: str, messages: Messages, ready: asyncio.Barrier, delay: float
) -> list[float]:
    first = next(index for index, message in enumerate(messages) if A_LABEL in message)
    waits = []
    async with connected(address) as socket:
        for message in messages[:first]:
            await answer(socket, message)
        await ready.wait()
        due = time.monotonic() + delay
        for message in messages[first:]:
            if A_LABEL not in message:
                await answer(socket, message)
                continue
            await asyncio.sleep(due - time.monotonic())
            await answer(socket, message)
            # A save that is late because the last one was slow has waited too.
            waits.append(1000 * (time.monotonic() - due))
            due += _SECONDS_BETWEEN
    return waits


async def crowd(
    address: str, annotators: Sequence[Messages], training: Workspace | None
) -> list[float]:
    ready, draw = asyncio.Barrier(len(annotators) + 1), random.Random(0)
    saving = asyncio.gather(
        *(replayed(address, one, ready, _SECONDS_BETWEEN * draw.random()) for one in annotators)
    )
    await ready.wait()
    job = start_training(training, _TRAINING) if training else None
    found = await saving
    if training and job:
        assert training.jobs.get(job.id).state == "running"
        training.jobs.cancel(job.id)
        while training.jobs.get(job.id).state == "running":
            await asyncio.sleep(0.2)
        # The worker still has a last word to write.
        await asyncio.sleep(5)
    return [wait for waits in found for wait in waits]


def label_count(workspace: Workspace) -> int:
    return sum(collection.labels for collection in workspace.items.collections())


def row(before: Path, annotators: Sequence[Messages], trains: bool) -> Sequence[object]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(before, Path(scratch, "workspace"))
        with Workspace.open(folder) as workspace, served(APP, folder) as address:
            earlier = label_count(workspace)
            waits = asyncio.run(crowd(address, annotators, workspace if trains else None))
            stored = label_count(workspace) - earlier
    figures = f"{median(waits):.0f}", f"{quantiles(waits, n=20, method='inclusive')[-1]:.0f}"
    return len(annotators), "yes" if trains else "no", len(waits), stored, *figures


def main() -> None:
    records = load(argument_parser(__doc__).parse_args().corpora, "deletions/google-train", 3_500)
    with workspace_with(records, 3_500) as workspace, tempfile.TemporaryDirectory() as scratch:
        before = shutil.copytree(workspace.folder, Path(scratch, "before"))
        with chromium() as browser, served(APP, workspace.folder) as address:
            urls = (f"{address}/Delete_words?annotator=annotator-{n}" for n in range(_ANNOTATORS))
            annotators = [recorded(browser, url, ["Enter"], _SAVES) for url in urls]
        cases = (annotators[:1], False), (annotators, False), (annotators, True)
        header = "Annotators", "A CRF trains", "Saves", "Stored", "Median, ms", "95%, ms"
        print_table(header, (row(before, *case) for case in cases))


if __name__ == "__main__":
    main()
