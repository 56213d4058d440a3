import os
import shlex
import subprocess
import sys

import yaml

from tests.glossaries import SMALL


def test_sphinx_links_a_term_to_the_site(make, cli, tmp_path):
    make(SMALL | {"t.md": "---\ntitle: Two words\naliases: [Another name]\n---\nA thing."})
    cli("export", "html", tmp_path / "site")
    notes = tmp_path / "notes"
    notes.mkdir()
    mapping = {"course": ("https://example.org/course/", str(tmp_path / "site/objects.inv"))}
    (notes / "conf.py").write_text(
        f"extensions = ['sphinx.ext.intersphinx']\nintersphinx_mapping = {mapping!r}"
    )
    (notes / "index.rst").write_text("Notes\n=====\n\n:term:`two words` and :term:`Another name`.")
    subprocess.run([sys.executable, "-m", "sphinx", "-nWq", notes, notes / "out"], check=True)
    page = (notes / "out/index.html").read_text()
    assert page.count('href="https://example.org/course/entries/t.html"') == 2


def test_the_workflows_commands_publish_a_new_glossary(cli, folder):
    assert cli("init", folder, "--pages", on=None).exit_code == 0
    workflow = yaml.safe_load((folder / ".github/workflows/pages.yml").read_text())
    assert {"push", "schedule"} <= set(workflow[True])  # YAML reads the key “on” as true.
    [script] = [
        s["run"] for s in workflow["jobs"]["publish"]["steps"] if "verify" in s.get("run", "")
    ]
    for line in script.replace(" --python", "").strip().split("\n"):
        subprocess.run([sys.executable, "-m", *shlex.split(line)], cwd=folder, check=True)
    assert (folder / "_site/entries/mean.html").exists()


def test_a_hosts_own_files_are_accepted_and_kept(make, cli, tmp_path):
    make(SMALL)
    (tmp_path / "site/.git").mkdir(parents=True)
    for name in ("CNAME", ".DS_Store"):
        (tmp_path / "site" / name).write_text("mine")
    assert cli("export", "html", tmp_path / "site").exit_code == 0
    assert {".git", "CNAME", ".DS_Store", "index.html"} <= set(os.listdir(tmp_path / "site"))


def test_the_introduction_links_only_to_what_is_published(make, cli, tmp_path):
    welcome = "Begin with [[mean]], not [[late]]. <!-- secret -->"
    files = {
        "glossary.toml": 'intro = "_hi.md"',
        "_hi.md": welcome,
        "late.md": "---\ndraft: true\n---\nX.",
    }
    make(SMALL | files)
    cli("export", "html", tmp_path / "site")
    home = (tmp_path / "site/index.html").read_text()
    assert 'Begin with <a href="entries/mean.html">mean</a>, not late.' in home
    assert "secret" not in home
