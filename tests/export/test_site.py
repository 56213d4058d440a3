import subprocess
import sys
import zipfile
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest

from glossgraph.export.site import build
from tests.glossaries import AWKWARD, SMALL, entry, write_files


class Links(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.addresses, self.ids = [], set()
        self.feed(page.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.addresses += [found[key] for key in ("href", "src") if key in found]
        self.ids.add(found.get("id"))


def broken_links(site):
    pages = {page: Links(page) for page in site.rglob("*.html")}
    broken = []
    for page, links in pages.items():
        for address in map(urlsplit, links.addresses):
            target = (page.parent / unquote(address.path)).resolve() if address.path else page
            has_anchor = address.fragment and "=" not in address.fragment
            if not address.scheme and (
                not target.is_file() or (has_anchor and address.fragment not in pages[target].ids)
            ):
                broken.append((page.name, address.geturl()))
    return broken


def snapshot(site):
    return {
        file.relative_to(site).as_posix(): file.read_bytes()
        for file in site.rglob("*")
        if file.is_file()
    }


@pytest.fixture
def site(tmp_path):
    return tmp_path.resolve() / "site"


def test_the_course_has_no_broken_link_and_its_code_runs_once_downloaded(course_site, tmp_path):
    assert broken_links(course_site) == []
    zipfile.ZipFile(course_site / "reference-code.zip").extractall(tmp_path)
    modules = [
        ".".join(file.relative_to(tmp_path).with_suffix("").parts)
        for file in tmp_path.rglob("*.py")
    ]
    assert len(modules) > 80
    subprocess.run([sys.executable, "-c", f"import {', '.join(modules)}"], cwd=tmp_path, check=True)


def test_nothing_private_is_published(make, cli, site, folder):
    make(SMALL | AWKWARD).trust()
    cli("quiz", "--plain", "--kind", "typed", typed="my secret answer\n")
    cli("export", "html", site)
    assert zipfile.ZipFile(site / "reference-code.zip").namelist() == ["README.txt", "sums.py"]
    for path, content in snapshot(site).items():
        assert b"secret" not in content.lower() and str(folder).encode() not in content, path
    assert broken_links(site) == []
    assert {"c_23.html", "c_2b_2b.html", "con_.html", "u__4flder_20_4eame.html"} <= {
        page.name for page in (site / "entries").iterdir()
    }


def test_a_part_of_a_course_has_no_dead_links(small, cli, site):
    cli("export", "html", site)
    cli("export", "html", site, "--tag", "spatial")
    assert sorted(page.stem for page in (site / "entries").iterdir()) == [
        "kriging",
        "kriging-variance",
        "sill",
        "variogram",
    ]
    assert broken_links(site) == [] and not any(
        b"middle one" in content for content in snapshot(site).values()
    )


@pytest.mark.parametrize(
    "edit",
    [
        {"spatial/kriging.md": entry("Kriged", "Reworded.", "requires: [variogram]")},
        {"statistics/variance.md": entry("Variance", "No longer needs anything.")},
        {"statistics/median.md": entry("Median", "Hidden now.", "draft: true")},
        {
            "sums.py": SMALL["sums.py"]
            .replace("The sum over", "A total over")
            .replace("It settles", "It rises")
        },
        {"glossary.toml": 'id = "small"\ntitle = "Renamed"'},
        {"dot.svg": "<svg/>"},
    ],
    ids=lambda edit: next(iter(edit)),
)
def test_exporting_again_gives_the_pages_of_a_fresh_export(make, cli, site, folder, tmp_path, edit):
    make(SMALL | AWKWARD).trust()
    cli("export", "html", site)
    (site / "entries/sill.html").unlink()
    write_files(folder, edit)
    cli("export", "html", site)
    cli("export", "html", tmp_path / "fresh")
    again, fresh = snapshot(site), snapshot(tmp_path / "fresh")
    assert again.keys() == fresh.keys()
    # Only the draw of wrong options may differ.
    assert [
        path
        for path in fresh
        if again[path] != fresh[path] and not path.startswith(("data/", ".gloss"))
    ] == []
    if "draft: true" in str(edit):
        assert not any(b'"Median"' in content for content in again.values())


def test_it_refuses_a_folder_that_it_did_not_make_and_keeps_what_it_did_not_write(
    small, cli, site, folder
):
    write_files(site, {"index.html": "Mine."})
    assert "is not a site that glossgraph made" in cli("export", "html", site).stderr
    assert snapshot(site) == {"index.html": b"Mine."}
    (site / "index.html").unlink()
    cli("export", "html", site)
    write_files(site, {"CNAME": "Mine.", "entries/new.html": "Mine."})
    (folder / "spatial/sill.md").unlink()
    cli("export", "html", site)
    assert "entries/sill.html" not in snapshot(site) and snapshot(site)["CNAME"] == b"Mine."
    write_files(folder, {"new.md": "Text."})
    assert "not ours to replace" in cli("export", "html", site).stderr
    assert snapshot(site)["entries/new.html"] == b"Mine."


def test_an_altered_manifest_cannot_remove_other_files(small, cli, site, tmp_path):
    write_files(
        tmp_path,
        {"precious": "Mine.", "site/.glossgraph-site.json": '{"a": ["", {"../precious": 5}]}'},
    )
    assert cli("export", "html", site).exit_code == 1 and (tmp_path / "precious").exists()


def test_a_failed_export_leaves_the_earlier_site(small, cli, site, folder, monkeypatch):
    cli("export", "html", site)
    before = snapshot(site)
    write_files(folder, {"spatial/sill.md": "Changed."})

    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(build, "course_zip", fail)
    assert cli("export", "html", site).stderr == "Error: No space left on device.\n"
    assert snapshot(site) == before


def test_branding_comes_from_the_settings(make, cli, site):
    make(
        SMALL
        | {
            "glossary.toml": 'title = "A & B"\nlogo = "art/l.svg"\ncss = "my.css"',
            "art/l.svg": "<svg/>",
            "my.css": "h1 { color: red }",
        }
    )
    cli("export", "html", site)
    files = snapshot(site)
    assert b'<img src="assets/logo.svg" alt="">A &amp; B' in files["index.html"]
    assert (
        files["assets/site.css"].endswith(b"h1 { color: red }")
        and files["assets/logo.svg"] == b"<svg/>"
    )
