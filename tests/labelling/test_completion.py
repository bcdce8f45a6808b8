from core.labelling import CompletionCodes, Request, next_batch, store_submissions
from core.workspace import Campaign


def codes_of(workspace, annotator):
    return next_batch(workspace, annotator, "sentence", "news", Request()).codes


def test_a_code_needs_a_whole_batch_and_names_its_annotator(workspace, submission):
    assert codes_of(workspace, "ann") is None
    workspace.settings.set_campaign("sentence", Campaign(batch_size=2, completion_codes=True))
    store_submissions(workspace, "ann", [submission(0), submission(1, outcome="skip")])
    assert codes_of(workspace, "ann") == []
    store_submissions(workspace, "ann", [submission(2)])
    store_submissions(workspace, "bob", [submission(3), submission(4)])
    (hers,), (his,) = codes_of(workspace, "ann"), codes_of(workspace, "bob")
    assert hers.code != his.code
    assert CompletionCodes(workspace, "sentence", "news").all() == [hers, his]

    workspace.settings.set_campaign("sentence", Campaign(batch_size=7, completion_codes=True))
    codes = CompletionCodes(workspace, "sentence", "news")
    assert codes.find(f" {his.code.lower()} ").annotator == "bob"
    assert codes.find("AAAAA-AAAAA") is None


def test_the_last_batch_may_be_short(workspace, submission):
    workspace.settings.set_campaign("sentence", Campaign(batch_size=20, completion_codes=True))
    store_submissions(workspace, "ann", map(submission, range(30)))
    assert [(each.batch, each.labels) for each in codes_of(workspace, "ann")] == [(1, 20), (2, 30)]
