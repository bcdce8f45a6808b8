import pytest
from streamlit.testing.v1 import AppTest


def greeting():
    from ui.page import open_page
    from ui.text import show_text

    show_text(f"Hello {open_page('Test').annotator()}")


@pytest.fixture
def app(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDPATH_WORKSPACE", str(tmp_path / "workspace"))
    return AppTest.from_function(greeting, default_timeout=60)


def shown(app):
    assert not app.exception
    return " ".join(element.proto.body for element in app.main.get("html"))


def test_a_name_is_one_annotator_however_it_is_typed_and_stays_text(app):
    app.query_params["annotator"] = " Zoe\u0308  <b> "
    assert "Hello Zo\u00eb &lt;b&gt;<" in shown(app.run())


def test_a_name_in_another_case_goes_on_as_the_first(app):
    app.query_params["annotator"] = "bob"
    app.run()
    other = AppTest.from_function(greeting, default_timeout=60).run()
    other.text_input[0].set_value("BOB ")
    assert "Hello bob<" in shown(other.main.button[0].click().run())
    other.query_params["annotator"] = "Bob"
    assert "Hello bob<" in shown(other.run())


def test_a_blank_name_is_asked_for_again(app):
    app.run().main.button[0].click().run()
    assert "Your name is blank" in shown(app)
    app.text_input[0].set_value("ann")
    assert "Hello ann" in shown(app.main.button[0].click().run())


def test_a_workspace_that_does_not_open_gives_a_message(app, tmp_path):
    (tmp_path / "workspace").write_text("a file, not a folder", encoding="utf-8")
    assert "database cannot be used" in shown(app.run())
