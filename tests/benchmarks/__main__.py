"""Every speed figure, in one run: python -m tests.benchmarks [PART…] [--sizes …] [--seed N]"""

import argparse
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import date, timedelta
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

from glossgraph import Glossary
from tests.benchmarks import in_use, peers
from tests.benchmarks.project import BUNDLED, GLOSSGRAPH, Project, forget, write_answers
from tests.benchmarks.timing import in_turn, once, report


def lookups(project, programs):
    name = project.ids[project.size // 2]
    word = name.partition("-")[0]
    ripgrep, search, typo, show = in_turn(
        15,
        partial(once, ["rg", "-l", word, project.docs]),
        partial(project.run, "search", word),
        partial(project.run, "search", word + "qx"),
        partial(project.run, "show", name),
    )
    is_judged = project.size == 10_000
    report("rg -l", ripgrep)
    report("search", search, ripgrep, is_judged and 1.5)
    report("search with a typo", typo, ripgrep)
    report("show", show, ripgrep, is_judged and 2)

    collection = project.root / "collection.anki2"
    once([programs / "python", "-c", peers.ANKI_FILL, collection, project.size])
    forget(Path(os.environ["GLOSSGRAPH_HOME"], "data"))  # The answers on the other glossaries.
    project.run(
        "history", "merge", write_answers(project.root / "answers", project.docs, 20_000, Random(0))
    )
    project.run("exam", date.today() + timedelta(days=10))
    anki, quiz = in_turn(
        7,
        partial(once, [programs / "python", "-c", peers.ANKI_ASK, collection], until=b"\n> "),
        partial(project.run, "quiz", "--plain", until=b"\n> "),
    )
    report("Anki's first card", anki)
    report("first question: exam, 20,000 answers", quiz, anki, 0.5 if project.size <= 300 else 1)
    first_frame(project.docs, name, b"Contrast with")


def graph_questions(project):
    """Against a script that only imports NetworkX and loads the same edges."""
    edges = project.root / "edges.sqlite3"
    with Glossary.open(project.docs) as glossary, closing(sqlite3.connect(edges)) as database:
        database.execute("CREATE TABLE edge (source, target, kind)")
        database.executemany("INSERT INTO edge VALUES (?, ?, ?)", glossary.graph.edges(keys=True))
        database.commit()
    first, last = project.ids[0], project.ids[-1]
    targets = {
        ("query", f"before:{last} not near:{first}"): 1.5,
        ("path", first, last): 1.5,
        ("prereqs", last): 1.5,
        ("graph",): 5,
    }
    floor, *costs = in_turn(
        5,
        partial(once, [sys.executable, "-c", peers.LOAD_EDGES, edges]),
        *(partial(project.run, *command) for command in targets),
    )
    report("NetworkX loading the edges", floor)
    for (command, target), cost in zip(targets.items(), costs, strict=True):
        report(command[0], cost, floor, project.size == 10_000 and target)


def first_frame(folder, name, shown):
    floor, ours = in_turn(
        7,
        partial(once, [sys.executable, "-c", peers.ONE_WIDGET], until=b"one widget", terminal=True),
        partial(once, [GLOSSGRAPH, "-g", folder, "browse", name], until=shown, terminal=True),
    )
    report("a one-widget Textual app", floor)
    report("first frame with an entry", ours, floor, 1.5)


def sites(project, programs):
    def peer(*command):
        return once(command, cwd=project.root)

    def cold(measure, *arguments):
        cache = Path(os.environ["GLOSSGRAPH_HOME"], "cache")
        forget(project.root / "peer-site", project.root / ".cache", cache, project.site)
        return measure(*arguments)

    def edited(measure, *arguments):
        project.edit()
        return measure(*arguments)

    mkdocs, hugo, zensical, rebuilt, ours, again = in_turn(
        3,
        partial(cold, peer, programs / "mkdocs", "build", "-q"),
        partial(cold, peer, "hugo", "--quiet"),
        partial(cold, peer, programs / "zensical", "build"),
        partial(edited, peer, programs / "zensical", "build"),
        partial(cold, project.run, "export", "html", project.site),
        partial(edited, project.run, "export", "html", project.site),
    )
    for label, cost in (
        ("MkDocs Material", mkdocs),
        ("Hugo", hugo),
        ("Zensical", zensical),
        ("Zensical, one edit", rebuilt),
    ):
        report(label, cost)
    report("export html, cold", ours, min(mkdocs, zensical), 0.9 if project.size <= 300 else 0.4)
    report("export html, cold, against Hugo", ours, hugo)
    report("export html, one edit", again, min(mkdocs, rebuilt), 0.5)


def every_command(project):
    first, last, out = project.ids[0], project.ids[-1], project.root
    table = out / "terms.csv"
    table.write_text(
        "term,definition\n" + "".join(f"{name},What {name} means.\n" for name in project.ids)
    )
    exports = [
        ["export", kind, out / f"exported.{kind}"]
        for kind in ("json", "graphml", "questions", "anki", "gift", "qti", "paper")
    ] + [["export", "course", out / "course.zip"]]
    commands = [
        ["list"], ["search", first], ["show", first], ["related", first], ["path", first, last],
        ["prereqs", last], ["compare", first, last], ["verify"], ["check"], ["check", "--suggest"],
        ["query", f"after:{first}"], ["graph"], ["exam", "2100-01-01"], ["stats"],
        *exports, ["export", "html", out / "fresh-site"],
        ["import", table, out / "imported"], ["new", "Something new"], ["rename", first, "renamed"],
        ["link"], ["remove", last], ["mark", "renamed", "--star"], ["note", "renamed", "A note"],
    ]  # fmt: skip
    costs = {
        " ".join(each[:2]) if each[0] in ("export", "check") else each[0]: project.run(*each)
        for each in commands
    }
    costs["import --update"] = project.run("import", table, out / "imported", "--update")
    costs["opening an edition"] = once([GLOSSGRAPH, "-g", out / "course.zip", "show", first])
    costs["quiz"] = project.run("quiz", "--plain", until=b"\n> ")
    forget(Path(os.environ["GLOSSGRAPH_HOME"], "cache"))
    return costs | {"first index": project.run("list")}


def growth(work, seed):
    for shape, size in (("course", 10_000), ("flat", 10_000), ("hub", 5000), ("chain", 5000)):
        print(f"\n{shape}: {size:,} entries, against a tenth as many")
        small, large = (
            every_command(Project(work / "growth", each, seed, shape))
            for each in (size // 10, size)
        )
        for label, cost in large.items():
            report(label, cost, small[label], 12)


def history(work, seed):
    """Answers spread over a year, on the bundled course."""
    rng = Random(seed)
    run = partial(once_on, BUNDLED)
    costs = {}
    for size in (0, 10_000, 100_000):
        home = work / f"history-{size}"
        file = write_answers(work / f"history-{size}.jsonl", BUNDLED, size, rng, days=365)
        run(home, "list")
        costs[size] = [
            run(home, "history", "merge", file),
            run(home, "stats"),
            run(home, "history", "export", file),
        ]
    quizzes = [
        partial(run, work / f"history-{size}", "quiz", "--plain", "--kind", "choice", until=b"\n> ")
        for size in (0, 100_000)
    ]
    empty, full = in_turn(9, *quizzes)
    print("\nhistory: 100,000 answers")
    report("first question, against no answers", full, empty, 1.5)
    for label, small, large in zip(
        ("merge", "stats", "export"), costs[10_000], costs[100_000], strict=True
    ):
        report(f"{label}, against 10,000 answers", large, small, 12)


def once_on(folder, home, *arguments, **options):
    return once(["env", f"GLOSSGRAPH_HOME={home}", GLOSSGRAPH, "-g", folder, *arguments], **options)


def inside(folder, site):
    once([GLOSSGRAPH, "-g", folder, "export", "html", site])
    subprocess.run([sys.executable, "-m", "tests.benchmarks.inside", folder, site], check=True)


def bundled(work):
    print("\nthe bundled course")
    for command in (
        ["list"],
        ["verify"],
        ["run", "kriging"],
        ["export", "html", work / "bundled-site"],
    ):
        report(command[0], once([GLOSSGRAPH, "-g", BUNDLED, *command]))
    first_frame(BUNDLED, "kriging", b"unbiased")
    inside(BUNDLED, work / "bundled-site")


def main():
    parts = ["bundled", "lookups", "graph", "sites", "serve", "inside"]
    parts += ["page", "handins", "history", "growth"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=parts, help=f"any of: {', '.join(parts)}")
    parser.add_argument("--sizes", nargs="+", type=int, default=[300, 3000, 10_000])
    parser.add_argument("--shapes", nargs="+", default=["course", "flat"])
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    programs = peers.install(Path(tempfile.gettempdir(), "glossgraph-benchmarks"))
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        os.environ.update(GLOSSGRAPH_HOME=str(work / "home"), TERM="xterm-256color")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every start would compile its code.
        if "bundled" in options.parts:
            bundled(work)
        is_wanted = {"lookups", "graph", "sites", "serve", "inside"} & set(options.parts)
        for size, shape in product(options.sizes, options.shapes) if is_wanted else []:
            print(f"\n{size:,} entries, {shape}")
            project = Project(work, size, options.seed, shape)
            if "lookups" in options.parts:
                lookups(project, programs)
            if "graph" in options.parts:
                graph_questions(project)
            if "sites" in options.parts:
                sites(project, programs)
            if "serve" in options.parts and size <= 3000:
                in_use.saves(project, programs)
            if "inside" in options.parts:
                inside(project.docs, project.site)
        for part in (in_use.page, in_use.handins, history, growth):
            if part.__name__ in options.parts:
                part(work, options.seed)


if __name__ == "__main__":
    main()
