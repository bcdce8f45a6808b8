"""A summary of reports opens with the event, and introduces before it refers."""

from dataclasses import replace

import pytest

from core.grammar.mentions import pointing_words
from core.grammar.page_furniture import furniture
from core.records import make_item
from core.summary import guided_summary
from core.summary.candidates.story import Story
from core.summary.concepts.features import personal_register
from core.summary.summaries import whole
from core.systems.starters import starter_model

LEAD = "A ferry sank in thick fog near Selvane on Monday, and divers rescued twelve passengers."


@pytest.fixture
def topic_of(analyzer):
    return lambda *texts: analyzer.topic(make_item("topic", texts))


@pytest.fixture
def summarise(topic_of):
    model = replace(starter_model("guided").parameters, crf=starter_model("crf").parameters)
    return lambda *texts, words=100: guided_summary(topic_of(*texts), model, words).text


def test_the_budget_is_used_where_there_is_more_to_say(summarise):
    text = "The cellar flooded on Friday. Six barrels were ruined."
    assert summarise(text) == text


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("Divers search the wreck near Selvane on Monday. (Ana Ruiz/Harbour Post)", "a caption"),
        ("A diver leaves the pier in Selvane, Monday, May 4, 2020.", "a caption"),
        ("Orla Venn, left, thanked the divers.", "boilerplate"),
        ("Divers stood on the pier, Monday, May 4, 2020, after the wreck.", "a caption"),
        ("You can change your settings at any time.", "the writer's aside"),
        ("Check out the map of the ferry's route.", "the writer's aside"),
        ("The pilot knew that [the ferry] was at risk.", "part of a quotation"),
    ],
)
def test_what_is_not_prose_is_left_out(topic_of, summarise, line, kind):
    page = f"{line}\n\n{LEAD} Police closed the harbour."
    assert furniture(topic_of(page).documents[0])[0] == kind
    assert summarise(page) == f"{LEAD} Police closed the harbour."


@pytest.mark.parametrize(
    "top",
    [
        "The news and stories that matter arrive each morning. SELVANE, Norway — ",
        "A ferry in fog. ",
    ],
)
def test_an_article_starts_at_its_dateline_or_its_first_full_sentence(topic_of, top):
    kinds = furniture(topic_of(f"{top}{LEAD} Police closed the harbour.").documents[0])
    assert kinds == ["a headline", "", ""]


def test_a_line_between_two_captions_is_a_caption(topic_of):
    caption = "A diver leaves the pier in Selvane, Monday, May 4, 2020."
    page = f"{LEAD} {caption} Officials say that the wreck is deep. {caption}"
    assert furniture(topic_of(page).documents[0])[2] == "a caption"


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("It appears that the engines had failed.", False),
        ("After giving her speech, Anna Miller visited the harbour.", False),
        ("It sank at dawn.", True),
        ("After her speech, divers searched the harbour.", True),
    ],
)
def test_not_every_pronoun_points_back(topic_of, text, points):
    (sentence,) = topic_of(text).sentences
    assert bool(pointing_words(sentence, range(len(sentence)))) == points


def test_a_column_beside_a_report_does_not_make_reviews_of_them(topic_of):
    column = "I never trusted that ferry. I told you so."
    report = "Mayor Anna Miller closed the harbour of Selvane on Monday after a ferry sank in fog."
    assert personal_register(topic_of(column, report)) == 0
    assert personal_register(topic_of(column, "The ferry was slow.")) == 1


def test_a_lead_that_tells_an_event_beats_one_that_tells_how_things_are(topic_of):
    event = ["Ferries ran late in thick fog.", *(f"Crew {n} rested ashore." for n in range(8))]
    state = ["Ferries are late in thick fog.", *event[1:]]
    topic = topic_of(" ".join(event), " ".join(state))
    story = Story(topic)
    assert story.opening_price(whole(topic, 0)) < story.opening_price(whole(topic, len(event)))


def test_a_speaker_who_is_parted_from_the_quotation_is_no_sentence(topic_of):
    page = f'{LEAD}\n\n"Where was the pilot?"\n\nOrla Venn wrote on her blog. Police said it sank.'
    assert furniture(topic_of(page).documents[0])[2:] == ["part of a quotation", ""]


def test_a_lead_names_what_it_is_about(topic_of):
    rest = " ".join(f"Crew {n} rested ashore." for n in range(8))
    topic = topic_of(
        *(f"{one} wreck was found near Selvane on Monday. {rest}" for one in ("A", "The"))
    )
    story = Story(topic)
    assert story.opening_price(whole(topic, 0)) < story.opening_price(whole(topic, 9))


def test_the_event_opens_though_another_document_starts_elsewhere(summarise):
    other = "Tickets cost four pounds last summer. The ferry sank in fog near Selvane."
    assert "sank" in summarise(other, LEAD).split(".")[0]


@pytest.mark.parametrize("words", [25, 30, 40, 100])
def test_a_pronoun_comes_only_after_its_person(summarise, words):
    page = f"{LEAD} Mayor Anna Miller visited the harbour. She promised an inquiry into the ferry."
    text = summarise(page, words=words)
    assert "She" in text or words < 100
    assert "She" not in text or "Miller" in text.partition("She")[0]


@pytest.mark.parametrize(
    ("first", "second", "key"),
    [
        ("Mayor Anna Miller spoke.", "Miller promised an inquiry.", ("name", "miller")),
        ("Ministers drew up a plan.", "Unions rejected the plan.", ("noun", 0, "plan")),
        ("The National Harbour Board met.", "Unions sued NHB.", ("acronym", "NHB")),
    ],
)
def test_a_short_mention_needs_what_the_full_one_gives(topic_of, first, second, key):
    topic = topic_of(f"{first} {second}")
    story = Story(topic)
    assert key in story.gives(whole(topic, 0), "opens")
    assert any(key in need.keys for need in story.needs(whole(topic, 1), "follows"))
