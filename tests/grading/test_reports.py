"""What the report says, and what becomes of the one before it."""

import re
import shutil
from pathlib import Path

import pytest

from cardlab.cli import main
from cardlab_classroom.reports import ClassReport
from cardlab_classroom.reports.pages import markdown
from tests.grading.classroom import CUT, WRONG_CUT, grade, handin, write
from tests.grading.in_memory import decide, marked_class


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    prints = CUT.replace("return ", "print(").rstrip() + ")"
    files = {
        "a_1_10_x.ipynb": handin(cut=prints),
        "b_2_20_x.ipynb": handin(cut=WRONG_CUT),
        "c_3_30_x.ipynb": handin("<i>Eve</i>", cut=WRONG_CUT),
        "d_4_40_x.ipynb": handin(),
        "d_4_41_x-1.ipynb": handin(solved=False),
        "e_5_50_x.ipynb": "{",
        "f_6_60_x.ipynb": handin(),
    }
    out = tmp_path_factory.mktemp("out")
    grade(write(tmp_path_factory.mktemp("in"), files), out)
    return {name: each.decode() for name, each in contents(out).items() if name[-4:] != ".zip"}


@pytest.mark.slow
def test_each_feedback_page_has_its_own_score(pages):
    found = [re.findall(r"(\d) out of 7", pages[f"feedback/{n}-feedback.html"]) for n in "abcdef"]
    assert found == [["6"], ["6"], ["6"], ["0"], [], ["7"]]
    assert "not been marked" in pages["feedback/e-feedback.html"]


@pytest.mark.slow
def test_the_class_page_opens_plainly_and_hides_no_note(pages):
    page = pages["class.html"]
    assert "5 graded, averaging 5.0 out of 7. 1 needs attention." in page
    assert "corrupt" in page and "&lt;i&gt;Eve" in page and "<i>" not in page
    assert "Nothing has been started" in page and "d_4_40_x.ipynb, was not marked" in page


@pytest.mark.slow
def test_the_commonest_mistake_comes_first(pages):
    assert re.findall(r"(\d) in <code>cut", pages["class.html"]) == ["2", "1"]


@pytest.mark.slow
def test_the_book_is_linked_only_if_its_address_is_known(pages, tmp_path):
    for page in (pages["class.html"], pages["feedback/b-feedback.html"]):
        assert "“Completing the cut” in the chapter “Cutting”" in page and "http://l" not in page
    out = write(tmp_path / "out", pages)
    assert main(["grade", "--out", str(out), "--book", "https://b.example/"]) == 0
    link = 'href="https://b.example/book/04-cutting.html#completing-the-cut"'
    assert link in (out / "feedback/b-feedback.html").read_text("utf-8")


@pytest.fixture
def out(tmp_path, pretending):
    grade(write(tmp_path / "in", {"a.py": CUT, "b.py": CUT}), tmp_path / "out")
    return tmp_path / "out"


def test_every_earlier_report_is_kept(out, tmp_path, capsys):
    for name in ("c.py", "d.py"):
        before = {k: v for k, v in contents(out).items() if not k.startswith((".", "earlier"))}
        grade(write(tmp_path, {name: CUT}) / name, out)
        kept = re.search("earlier report is kept in (.*)", capsys.readouterr().out)[1]
        assert contents(Path(kept)) == before
    assert len(list(out.glob("earlier-reports/*"))) == 2
    assert list(contents(out / "feedback")) == ["d-feedback.html"]


def test_the_teachers_own_files_stay_where_they_are(out, tmp_path):
    copy = (out / "feedback/a-feedback.html").read_bytes()
    mine = {"x.txt": b"1", "x.html": b"2", "oral-feedback.html": b"3", "a2.html": copy, "d/e": b""}
    write(out / "feedback", mine)
    grade(tmp_path / "in/a.py", out)
    assert contents(out / "feedback") == mine | {"a-feedback.html": copy}


@pytest.mark.usefixtures("pretending")
def test_a_report_from_the_first_release_is_ours(tmp_path):
    page = (
        '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" '
        'content="width=device-width"><title>Feedback for z</title>'
    )
    old = {"grades.csv": b"old", "class.html": b"", "feedback/z-feedback-2.html": page.encode()}
    out = write(tmp_path / "out", old | {".cardlab-report": "cardlab grade may replace the report"})
    grade(write(tmp_path / "in", {"a.py": CUT}), out)
    assert [contents(kept) for kept in out.glob("earlier-reports/*")] == [old]


def test_grading_nobody_replaces_nothing(out, tmp_path, capsys):
    before = contents(out)
    grade(write(tmp_path / "wrong", {"essay.pdf": "x"}), out)
    assert contents(out) == before and "Nobody was graded" in capsys.readouterr().out


def test_only_the_report_in_a_folder_is_passed_over(out, tmp_path, capsys):
    grade(tmp_path / "in", out)
    shutil.copytree(out, tmp_path / "in/late")
    rows = grade(write(tmp_path / "in", {"late/c.py": CUT}), tmp_path / "new")
    assert [row["student"] for row in rows] == ["a", "b", "late"]
    assert "own report in late/" in capsys.readouterr().out


@pytest.mark.parametrize("failing", [0, 3, 5, 6])
def test_a_file_that_cannot_be_moved_leaves_the_old_report(out, tmp_path, monkeypatch, failing):
    before, rename, moves = contents(out), Path.rename, iter(range(100))

    def locked(source, target):
        if next(moves) == failing:
            raise PermissionError(13, "It is in use")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", locked)
    assert main(["grade", str(tmp_path / "in/a.py"), "--out", str(out)]) == 2
    assert contents(out) == before and not (out / "earlier-reports").exists()


def test_what_people_wrote_stays_text_on_every_page():
    bad = "<script>\"'&{{ 7 * 7 }}\x07"
    files = {
        "<script>.py": f"{CUT}# {bad}",
        "b.ipynb": handin(bad, cut=WRONG_CUT),
        "d<script>.pdf": "",
    }
    group = marked_class(files | {"c.ipynb": "{"}, listed="Name\n<script> Absent")
    for label in group.labels.values():
        decide(decide(group, label, comment=bad), label, "cut", comment=bad)
    made = ClassReport(group).files('https://b.example/"><script>')
    pages = [content.decode() for name, content in made.items() if name.endswith(".html")]
    assert len(pages) == 7 and all("&lt;" in page for page in pages)
    for page in pages:
        assert "<script" not in page and "\x07" not in page and "&amp;49" not in page


def test_a_question_keeps_its_code_and_emphasis_and_its_text_stays_text():
    prompt = "Is it *fair*, <b>?\n\n```text\n2 * a * b < 3\n```\n\nSee `*a*` and 2 * 3 * 4."
    assert markdown(prompt) == (
        "<p>Is it <em>fair</em>, &lt;b&gt;?</p>\n"
        '<pre><code class="language-text">2 * a * b &lt; 3\n</code></pre>\n'
        "<p>See <code>*a*</code> and 2 * 3 * 4.</p>\n"
    )


def test_a_question_fetches_no_picture_and_links_to_no_script():
    html = markdown("![a](https://b.example/a.png) <img src=x> [c](javascript:alert(1))")
    assert "<img" not in html and 'href="javascript' not in html
