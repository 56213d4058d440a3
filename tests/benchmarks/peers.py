"""The other tools, set up to do the same work."""

import os
import shutil
import subprocess
import sys

# The sidebar of all pages is off, as it makes both generators quadratic.
MKDOCS = """site_name: Synthetic
site_dir: peer-site
nav: [{Home: HOME}]
theme: {name: material, features: [navigation.prune]}
markdown_extensions:
  - pymdownx.arithmatex: {generic: true}
"""
HUGO = 'contentDir = "docs"\npublishDir = "peer-site"\ndisableKinds = ["taxonomy", "term", "RSS"]\n'
ANKI_FILL = """import sys
from anki.collection import Collection
collection = Collection(sys.argv[1])
for number in range(int(sys.argv[2])):
    note = collection.new_note(collection.models.by_name("Basic"))
    note.fields = [f"Term {number}", "A definition of about the usual length. " * 4]
    collection.add_note(note, 1)
collection.close()
"""
ANKI_ASK = """import sys
from anki.collection import Collection
collection = Collection(sys.argv[1])
print(collection.sched.getCard().question(), "\\n> ", flush=True)
"""
LOAD_EDGES = """
import sqlite3, sys, networkx
graph = networkx.MultiDiGraph()
graph.add_edges_from(sqlite3.connect(sys.argv[1]).execute("SELECT source, target, kind FROM edge"))
"""
ONE_WIDGET = """from textual.app import App
from textual.widgets import Static
class One(App):
    def compose(self):
        yield Static("one widget")
One().run()
"""


def install(work):
    """Returns the folder of the peers' programs."""
    missing = [
        package
        for program, package in (("rg", "ripgrep"), ("hugo", "hugo"))
        if not shutil.which(program)
    ]
    if missing:
        subprocess.run(
            ["sudo"] * bool(os.geteuid()) + ["apt-get", "install", "-y", *missing], check=True
        )
    programs = work / "peers" / "bin"
    if not (programs / "zensical").exists():
        subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
        subprocess.run(
            [programs / "pip", "install", "-q", "zensical", "mkdocs-material", "anki"], check=True
        )
    return programs


def configure(project, home_page):
    (project / "mkdocs.yml").write_text(MKDOCS.replace("HOME", home_page))
    (project / "config.toml").write_text(HUGO)
    layouts = project / "layouts" / "_default"
    layouts.mkdir(parents=True, exist_ok=True)
    (layouts / "single.html").write_text("<h1>{{ .Title }}</h1>{{ .Content }}")
    (layouts / "list.html").write_text(
        "{{ range .Pages }}<a href={{ .RelPermalink }}>{{ .Title }}</a>{{ end }}"
    )
