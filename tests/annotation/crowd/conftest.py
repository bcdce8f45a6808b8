from dataclasses import replace

import pytest

from core.annotation.campaign_settings import CampaignSettings
from core.annotation.campaigns.organising import start_campaign
from core.annotation.crowd import links
from core.annotation.gold.workspace_gold import adjudicate
from core.annotation.importing import import_records
from core.records import Label, Record, make_item
from core.workspace.people.crowds import Step
from tests.annotation.crowd.workers import GOOD

ROLES = ["practice", "qualification", "qualification", "check", "check", "check"]


@pytest.fixture
def crowd(workspace):
    """Six known items and four others. A batch has two of those, and an item wants one worker."""
    items = [make_item("sentence", [f"Ferry {n} sailed today."], id=f"gold{n}") for n in range(10)]
    import_records(workspace, map(Record, items), "news")
    for stored in workspace.items.all()[:6]:
        adjudicate(workspace, stored.key, Label(id="known", annotator="me", keep=tuple(GOOD)))
    settings = CampaignSettings("news", 1, batch_size=2, suggestions=True)
    campaign = start_campaign(workspace, "Main", "sentence", settings)
    answers = links.known_answers(workspace, campaign, None, 100)
    known = [Step(one.key, role, label) for (one, label), role in zip(answers, ROLES, strict=True)]
    settings = links.CrowdSettings(2, completion="https://example.org/done?cc=C1", failed="F1")
    return links.save_crowd(workspace, campaign.id, replace(settings, screened_out="S1"), known)
