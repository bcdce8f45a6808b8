"""The top of the Review page: what is reviewed, the rule for gold, and the agreement in words."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass

import streamlit as st

from core.annotation.campaign_settings import list_campaigns
from core.annotation.gold.review import Review, review_labels
from core.annotation.gold.workspace_gold import count_gold
from core.records import SAMPLE, Kind
from core.records.label import Rule
from core.records.record import in_words
from core.scoring.agreement import Figures
from core.workspace import Workspace

from ..access_session import guarded
from ..components import UI_FOLDER
from ..page import page_link
from ..text import plain_errors, show_notice, show_text

_STYLE = (UI_FOLDER / "review" / "review.css").read_text(encoding="utf-8")
_TASKS: dict[Kind, str] = {"cluster": "Pick a sentence", "sentence": "Delete words"}
_RULES: dict[Kind, dict[Rule, str]] = {
    "sentence": {
        "consensus": "Consensus, the answer nearest the others",
        "shortest": "Shortest, as in the paper",
        "majority": "Majority, token by token",
    },
    "cluster": {"majority": "Majority", "shortest": "Shortest"},
}
# The first two are Krippendorff's own thresholds.
_VERDICTS = (
    (0.8, "The annotators agree reliably."),
    (0.667, "The annotators agree well enough for tentative conclusions."),
    (0.05, "The annotators agree beyond chance, but often delete different words."),
    (-float("inf"), "The annotators agree little or no more than chance would have it."),
)


@dataclass(frozen=True)
class Scope:
    """One task in one collection, and perhaps in one campaign."""

    workspace: Workspace
    kind: Kind
    collection: str
    review: Review
    rule: Rule
    total: int
    """Its items, labelled or not."""
    campaign: str | None = None


def choose_scope(workspace: Workspace) -> Scope | None:
    """None if nothing has been labelled."""
    labelled = {one.name: one for one in workspace.items.collections() if one.labels}
    if not labelled:
        return None
    st.html(f"<style>{_STYLE}</style>")
    campaigns = [one for one in list_campaigns(workspace) if not one.is_vote]
    several = not all(one.is_built_in for one in campaigns)
    left, middle, *between, right = st.columns([2, 2, 2, 3] if several else 3)
    names = sorted(labelled, key=lambda name: name == SAMPLE)
    name = left.selectbox("Collection", names, key="review-collection")
    totals = {"sentence": labelled[name].sentences, "cluster": labelled[name].clusters}
    version = workspace.labels.version()
    reviews = {
        kind: _review(workspace, workspace.uuid, kind, name, None, version) for kind in _TASKS
    }
    kinds = [kind for kind in _TASKS if reviews[kind].cases]
    kind = middle.selectbox("Task", kinds, format_func=_TASKS.__getitem__, key="review-task")
    campaign = None
    if several:
        present = workspace.labels.campaigns(name)
        titles = {one.id: one.name for one in campaigns if one.task == kind and one.id in present}
        # None would read as "nothing chosen".
        titles = {"": "All", **titles}
        chosen = between[0].selectbox(
            "Campaign",
            titles,
            format_func=titles.__getitem__,
            key="review-campaign",
            help="Under All, someone who answered an item twice counts with the later answer.",
        )
        campaign = chosen or None
    review = _review(workspace, workspace.uuid, kind, name, campaign, version)
    rule, key = workspace.labels.rule(kind), f"review-rule-{kind}"
    # Another tab may have changed it.
    st.session_state[key] = rule
    right.selectbox(
        "Gold, unless you decide",
        _RULES[kind],
        format_func=_RULES[kind].__getitem__,
        key=key,
        help="The rule for this task in every collection. People outrank models.",
        on_change=safely,
        args=(lambda: workspace.labels.set_rule(kind, st.session_state[key]),),
    )
    return Scope(workspace, kind, name, review, rule, totals[kind], campaign)


@guarded
def safely(change: Callable[[], None]) -> None:
    """Run a widget's callback, which happens outside the page's own `plain_errors`."""
    with plain_errors():
        change()


def show_empty() -> None:
    show_notice(
        "There are no labels to review yet. Once two annotators have labelled the same item, "
        "this page shows how far they agree and where they differ."
    )
    page_link("Data", "Add text, or import labels")
    page_link("Pick_a_sentence", "Pick a sentence")
    page_link("Delete_words", "Delete words")


def show_agreement(scope: Scope) -> None:
    figures = scope.review.agreement
    headline, meaning = _in_plain_words(scope.kind, figures)
    gold = count_gold(scope.workspace, scope.kind, scope.collection, scope.campaign)
    facts = [f"{gold:,} of {in_words({scope.kind: scope.total})} with gold"]
    if figures["items"]:
        facts.append(f"{figures['items']:,} labelled by two or more")
    if left_out := [work.annotator for work in scope.review.work if work.left_out]:
        facts.append(f"Left out of gold and of these figures: {', '.join(left_out)}")
    with st.container(gap=None):
        show_text(headline, "strong")
        show_text(meaning, "caption")
        show_text(" · ".join(facts), "caption")


def _in_plain_words(kind: Kind, figures: Figures) -> tuple[str, str]:
    if figures["reason"]:
        return "Agreement cannot be measured yet.", figures["reason"]
    if kind == "cluster":
        return (
            f"Two annotators make the same choice {figures['exact']:.0%} of the time. "
            f"Edge overlap {figures['edge_overlap']:.2f}.",
            "Edge overlap is the share of word-to-word steps that two choices have in common, "
            "so near misses count.",
        )
    alpha = figures["alpha"]
    verdict = next(words for least, words in _VERDICTS if alpha >= least)
    return (
        f"Alpha {alpha:.2f}, F1 {figures['f1']:.2f}. {verdict}",
        "Krippendorff's alpha is 1 if everyone keeps the same tokens, and 0 if they agree only by "
        "chance. F1 is the share of kept tokens that two annotators have in common.",
    )


@st.cache_resource(max_entries=6, show_spinner="Comparing the answers…")
def _review(
    _workspace: Workspace,
    uuid: str,
    kind: Kind,
    collection: str,
    campaign: str | None,
    version: Hashable,
) -> Review:
    return review_labels(_workspace, kind, collection, campaign)
