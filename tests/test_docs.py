"""The manual's links, paths and names lead somewhere."""

import re
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("accounts", "config", "engine", "matches")
FOLDERS = (*PACKAGES, "benchmarks", "docs", "locale", "static", "templates", "tests")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(path):
    return path.read_text(encoding="utf-8")


@cache
def paths():
    found = (path for folder in FOLDERS for path in (ROOT / folder).rglob("*"))
    return [path.as_posix() for path in (*ROOT.iterdir(), *found) if "__pycache__" not in path.parts]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text_of(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@each_page
def test_source_files_and_folders_that_are_named_exist(page):
    text = text_of(page)
    named = re.findall(r"`(\w[\w/-]*\.(?:py|js|toml|svg|html|css|npz))`", text)
    named += re.findall(rf"`((?:{'|'.join(FOLDERS)})/[\w/.-]+)`", text)
    missing = [name for name in named if not any(path.endswith(f"/{name.rstrip('/')}") for path in paths())]
    assert missing == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text_of(PAGES[0])] == []


def test_the_layout_lists_every_package():
    layout = "".join(text_of(ROOT / "docs/architecture.md").split("```")[1:4:2])
    packages = [path.parent for top in PACKAGES for path in (ROOT / top).glob("*/__init__.py")]
    unlisted = {each.name for each in packages if f" {each.name}/" not in layout}
    assert unlisted <= {"migrations", "templatetags"}


def test_the_glossary_names_only_what_the_code_has():
    source = "\n".join(text_of(path) for top in PACKAGES for path in (ROOT / top).rglob("*.py"))
    named = set(re.findall(r"`(\w+)`", text_of(ROOT / "docs/glossary.md")))
    assert named - set(re.findall(r"\w+", source)) == set()
