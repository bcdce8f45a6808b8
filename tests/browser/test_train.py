import csv
import json

from core.annotation.importing import import_records
from core.files import read_sample
from core.workspace import Workspace


def test_a_job_is_watched_cancelled_and_done_again_and_its_files_download(server, page, expect):
    def downloaded(button):
        with page.expect_download() as download:
            page.get_by_role("button", name=button, exact=True).first.click()
        return download.value.path()

    clusters = [one for one in read_sample() if one.item.kind == "cluster" and one.labels][:3]
    with Workspace.open(server.workspace_folder) as workspace:
        import_records(workspace, clusters, "news")
        # This job stands in for a long one: the test reports its progress.
        job, _ = workspace.jobs.start({"learners": ["ssvm"]})
        progress = {"stage": "Training slowly", "done": 0.5, "losses": {"ssvm": [0.9, 0.4]}}
        workspace.jobs.heartbeat(job.id, progress)
        page.goto(server.url("Train"))
        train = page.get_by_role("button", name="Train", exact=True)
        expect(page.get_by_text("Training slowly")).to_be_visible()
        workspace.jobs.heartbeat(job.id)
        expect(page.get_by_test_id("stVegaLiteChart")).to_contain_text("mean loss")
        expect(train).to_be_disabled()
        page.get_by_role("button", name="Cancel").click()
        expect(page.get_by_text("Stopping")).to_be_visible()
        assert not workspace.jobs.heartbeat(job.id)
        workspace.jobs.finish(job.id)
        expect(page.get_by_text("Training was cancelled")).to_be_visible()

        train.dblclick()
        expect(page.get_by_text("Training was cancelled")).to_have_count(0)
        page.reload()
        expect(page.get_by_text("On 3 clusters that it was not trained on")).to_be_visible()
        expect(page.get_by_role("progressbar")).to_have_count(0)
        assert len(workspace.models.all()) == 3

        rows = list(csv.DictReader(downloaded("Download CSV").read_text().splitlines()))
        assert (rows[0]["System"], rows[-1]["System"]) == ("Filippova", "Reranker")
        assert "Filippova & " + rows[0]["ROUGE-1"] in downloaded("Download LaTeX").read_text()
        model = downloaded("Download")
        page.locator("input[type=file]").set_input_files(model)
        expect(page.get_by_text("It is now model 4, the active Perceptron")).to_be_visible()
        assert workspace.models.get(workspace.models.active_ids()["perceptron"]) == json.loads(
            model.read_bytes()
        )
