"""Home: what Wordpath is, the workspace's progress, the next step, and a live example."""

from dataclasses import dataclass

import streamlit as st

from core.annotation.gold.workspace_gold import count_gold
from core.files import read_sample
from core.records import SAMPLE, make_item
from core.workspace import Workspace
from ui.kept_text import kept_text_area
from ui.page import Page, open_page, page_script, show_untagged_notice
from ui.text import plain_errors

# Fewer labels can be trained on, but seldom show a difference from the baseline.
ENOUGH_LABELS = 20


@dataclass(frozen=True)
class Standing:
    """How far the workspace has come. The sample's items and labels do not count."""

    clusters: int
    sentences: int
    picked: int
    compressed: int
    models: int

    @classmethod
    def of(cls, workspace: Workspace) -> "Standing":
        items = workspace.items
        return cls(
            clusters=items.count("cluster") - items.count("cluster", SAMPLE),
            sentences=items.count("sentence") - items.count("sentence", SAMPLE),
            picked=count_gold(workspace, "cluster"),
            compressed=count_gold(workspace, "sentence"),
            models=len(workspace.models.active_ids()),
        )

    def next_step(self) -> tuple[str, str]:
        """What to do, and the page for it."""
        labels = self.picked + self.compressed
        if self.models and (labels or not self.clusters + self.sentences):
            return "Compare the models", "Compare"
        if not self.clusters + self.sentences:
            return "Add your text", "Data"
        if labels < ENOUGH_LABELS and self.picked < self.clusters:
            return "Label your clusters", "Pick_a_sentence"
        if labels < ENOUGH_LABELS and self.compressed < self.sentences:
            return "Label your sentences", "Delete_words"
        return "Train on your labels", "Train"

    def in_words(self) -> str:
        parts = [
            f"{labelled:,} of {total:,} {noun} labelled"
            for labelled, total, noun in (
                (self.picked, self.clusters, "clusters"),
                (self.compressed, self.sentences, "sentences"),
            )
            if total
        ]
        plural = "" if self.models == 1 else "s"
        trained = f"{self.models or 'no'} trained model{plural}"
        return " · ".join([*(parts or ["None of your own text yet"]), trained])


def show_next_step(standing: Standing) -> None:
    action, name = standing.next_step()
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        if st.button(f"Next: {action.lower()} →", type="primary"):
            st.switch_page(page_script(name))
        st.text(standing.in_words())


def choose_example() -> list[str]:
    clusters = {r.item.id: r.item for r in read_sample() if r.item.kind == "cluster"}
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("A live example", anchor=False, width="content")
        st.caption("Model-written headlines about invented events. Edit them, one a line.")
        chosen = st.selectbox(
            "Example",
            clusters,
            format_func=lambda name: name.replace("-", " ").capitalize(),
            label_visibility="collapsed",
            width=260,
            key="example",
            persist_state="session",
        )
    text = kept_text_area(
        "Sentences about one event, one a line",
        f"example-{chosen}",
        value="\n".join(sentence.text for sentence in clusters[chosen].sentences),
        height=122,
        label_visibility="collapsed",
    )
    return text.splitlines()


def show_example(page: Page, lines: list[str]) -> None:
    with plain_errors(), st.spinner("Building the word graph"):
        # Imported here, so that the text above is on screen while the libraries load.
        from ui.compare.fusions import show_fusions

        item = make_item("cluster", lines)
        show_fusions(page.workspace, item, key="example")
        show_untagged_notice(page, item.language)


def prepare_training(workspace: Workspace) -> None:
    """With labels enough, Train is a likely next page, and their graphs take seconds to build."""
    if count_gold(workspace, "cluster") + count_gold(workspace, "sentence") >= ENOUGH_LABELS:
        from core.training.jobs.launching import warm_worker

        warm_worker(workspace)


page = open_page("Wordpath")
st.title("Wordpath", anchor=False)
st.markdown(
    "Fuse related sentences into one by a path through their word graph, or shorten a sentence "
    "by deleting words.  \nLabel examples in the browser, train in seconds, and compare what your "
    "labels taught with the baselines."
)
with plain_errors():
    show_next_step(Standing.of(page.workspace))
lines = choose_example()
with plain_errors():
    prepare_training(page.workspace)
show_example(page, lines)
