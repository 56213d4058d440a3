"""Nothing private is in any export, and each export says what it kept back."""

import zipfile
from random import Random

import pytest

from tests.glossaries import entry

# Within a line, and as blocks of their own.
INLINE = [
    "<!-- SECRET -->",
    "<!-- `SECRET\n\n```\nSECRET -->",
    "<!— SECRET —>",
    "%% SECRET %%",
    "%%SECRET\n\n- SECRET\n%%",
    "{% comment %}SECRET{% endcomment %}",
    "{%- if site.answers %}{% if a %}x{% endif %}SECRET{% endif -%}",
    "{% # SECRET %}",
    "{{/* SECRET */}}",
    "{{< comment >}}SECRET{{< /comment >}}",
    "{::comment}SECRET{:/comment}",
    "{# SECRET #}",
    "{/* SECRET */}",
    "{>> SECRET <<}",
    "<span hidden><span>x</span>SECRET</span>",
    '<div style="display: none">SECRET</div>',
    "[SECRET [x]]{.content-hidden}",
    "[SECRET]{ .hidden }",
    "[SECRET]{lang=en .private}",
    '[SECRET]{class="small hidden"}',
    '[SECRET]{style="display:none"}',
    '[SECRET]{.content-visible when-format="pdf"}',
    "$x %% SECRET %% y$",
    "[[a|%%SECRET%% b]]",
    '[a](b "<!-- SECRET -->")',
    "![p](/Users/SECRET/My Pictures/p.png)",
    "![[/home/SECRET/x.png]]",
    "![p](C:\\Users\\SECRET\\p.png)",
    "<file:///Users/SECRET/n.pdf>",
    "![p](\\\\server\\SECRET\\p.png)",
    '<img src="/Users/SECRET/p.png">',
    # Marks that do not pair up.
    "<!-- SECRET",
    "%% SECRET",
    "5 %% 2 is one. %% SECRET %% and 7 %% 3",
    "<!-- a <!-- b --> SECRET -->",
    "{% comment %} SECRET",
]
BLOCKS = [
    "::: {.content-hidden}\n::: {.callout-note}\nx\n:::\n```\n:::\n```\nSECRET\n:::",
    '::: {.content-visible when-profile="staff"}\nSECRET\n:::',
    "::: notes\nSECRET\n:::",
    "::: {.hidden}\nSECRET",
    "```{todo}\nSECRET\n```",
    ":::{only} latex\nSECRET\n:::",
    "```{python}\n#| include: false\nSECRET\n```",
    "```{code-cell} python\n:tags: [remove-cell]\nSECRET\n```",
    "> [!private]\n> SECRET",
    "!!! private\n    SECRET",
    "% SECRET",
    "[//]: # (SECRET)",
    "$$\nx % SECRET\n$$",
    "SECRET\n{: .hidden}",
    "SECRET\n{ .hidden }",
    "SECRET #private",
    "SECRET\n\n---\ndraft: true\n---",
    "private:: true\nSECRET",
    "SECRET\n{: .d-none}",
    'SECRET\n{: style="display:none"}',
    "/// details | Key\n    attrs: {class: hidden}\n///\n\n/// private\nSECRET\n///",
    "```{eval-rst}\n.. SECRET\n```",
    '+++ {"tags": ["remove-cell"]}\n\nSECRET\n\n+++',
    "SECRET #非公開",
]
AROUND = [
    "Plain words.",
    "1. A lone ` mark.\n2. Two.",
    "> ```\n> a fence that ends with its quote",
    "```html\n<!-- in code\n```",
    "~~~\n%%\n~~~",
    "`%%` and `<!--` in code.",
    "Text.\n\n    %%timeit",
    "## A heading",
    "| a | b |\n|-|-|\n| `x\\|y` | $p(a|b)$ |",
    "$$\nx\n$$",
    "::: {.callout-tip}\nA tip.\n:::",
    "A note.[^1]\n\n[^1]: With `code`.",
    "## Questions\n\n### Why?\n\nBecause.",
]
LEADS = ["", "Words ", "- ", "> ", "## ", "1. `code` ", "> - ", "**bold** "]
HEADERS = [
    *(
        f"---\n{line}\n---"
        for line in ("draft: true", "isDraft: yes", "private: maybe", "dg-publish: false")
    ),
    *(
        f"---\n{line}\n---"
        for line in ("share: false", "status: Draft", "tags: [a, private]", "password: x")
    ),
    *(
        f"---\n{line}\n---"
        for line in ("publishDate: 2999-01-01", "date: 2999-01-01 10:00:00 +0100")
    ),
    *(
        f"---\n{line}\n---"
        for line in ("expiryDate: 2001-01-01", "build:\n  render: never", "draft:true")
    ),
    *(
        f"---\n{line}\n---"
        for line in ("draft: false\ndraft: true", "title: A <!-- b", "publishDate: soon")
    ),
    "<!-- lint -->\n---\ndraft: true\n---",
    "# Title\n---\ndraft: true\n---",
    "----\ndraft: true\n----",
    "—\ndraft: true\n—",
    "draft: true\n---",
    "    ---\n    draft: true\n    ---",
    "\n+++ \ndraft = true\n+++",
    "+++\n[params]\nprivate = true\n+++",
    '{\n"title": "A", "draft": true\n}',
    "\ufeff\ufeff---\ndraft: true\n---",
]
EXPORTS = ["html", "json", "graphml", "questions", "anki", "gift"]


def everything_exported(cli, folder):
    for kind in EXPORTS:
        assert cli("export", kind, folder / kind).exit_code == 0
    cli("export", "html", folder / "one.html", "--single-file")
    contents = {}
    for file in filter(lambda each: each.is_file(), folder.rglob("*")):
        contents[file] = file.read_bytes()
        if zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as archive:
                contents[file] = b"".join(map(archive.read, archive.namelist()))
    return contents


@pytest.mark.parametrize("seed", range(3))
def test_no_secret_in_any_form_or_surroundings_is_in_any_export(make, cli, tmp_path, seed):
    rng = Random(seed)
    secrets = [
        rng.choice(LEADS) + each + rng.choice(["", " more", " `code`"]) for each in INLINE * 3
    ]
    files = {}
    for number, secret in enumerate(secrets + BLOCKS * 3):
        before, after = (rng.sample(AROUND, rng.randrange(3)) for _ in range(2))
        planted = secret.replace("SECRET", f"SECRET{number}")
        files[f"n{number}.md"] = "\n\n".join([*before, "Shown.", planted, "Also shown.", *after])
    files |= {f"h{number}.md": f"{each}\n\nSECRET." for number, each in enumerate(HEADERS)}
    files["embeds.md"] = "Shown.\n\n" + "\n\n".join(
        f"![[{name}]]\n\n![[{name}#A heading]]" for name in files
    )
    files["reasons.md"] = entry(
        "R %%SECRET%%",
        "Shown.",
        "requires:\n  - n0: Why <!-- SECRET -->",
        "used_in: [/Users/SECRET/l.pdf]",
        "references: ['file:///home/SECRET/b.pdf']",
    )
    files |= {"held/_index.md": "---\ncascade:\n  draft: true\n---\n", "held/deep/a.md": "SECRET."}
    make(files)
    exported = everything_exported(cli, tmp_path / "out")
    leaks = {
        file.name: content.lower().partition(b"secret")[2][:20]
        for file, content in exported.items()
    }
    assert {name: leak for name, leak in leaks.items() if leak} == {}
    # Withholding everything would pass too, were it not for this.
    assert exported[tmp_path / "out/json"].count(b"Also shown.") >= 3 * (len(INLINE) - 5 + 12)


@pytest.mark.parametrize("kind", EXPORTS)
def test_an_export_ends_by_saying_what_it_left_out(make, cli, tmp_path, kind):
    make(
        {
            "a.md": "A $\\nothing$ {{Sidebar}}.\n\n![](gone.png)",
            "b.md": entry("B", "B $\\bad$.", "draft: true"),
            "c.md": "C. <!-- open",
            "d.md": "---\ntitle: D",
        }
    )
    assert cli("export", kind, tmp_path / "out").output.split("\n")[1:-1] == [
        "Withheld 1 entry (d.md): it cannot be read (see glossgraph check).",
        "Withheld 1 entry (c.md): it is not clear what is private (see glossgraph check).",
        "Withheld 1 entry (b.md): marked draft: true.",
        "Could not show 1 formula (a.md:1): the TeX cannot be read, so it stands as typed.",
        "Could not show 1 image (a.md:3): the file is not in the glossary's folder.",
        "Could not show 1 template tag (a.md:1): only the author's own site can expand it.",
    ]


@pytest.mark.parametrize("mark", ["publish: true", "dg-publish: true", "share: true"])
def test_a_vault_that_marks_what_to_publish(make, cli, tmp_path, mark):
    shown = entry("Shown", "For the class.", mark, "published: 2026-06-28T01:18:34.000Z")
    glossary = make({"shown.md": shown, "diary.md": "Mine."})
    assert [term.draft for term in glossary.terms()] == [False, False]
    said = cli("export", "json", tmp_path / "out").output
    assert "Wrote 1 entry" in said and "(diary.md)" in said and 'publish = "all"' in said
    make({"shown.md": shown.replace("title:", "title")})
    assert "nothing to publish" in cli("export", "json", tmp_path / "out").output
    make({"shown.md": shown, "glossary.toml": 'publish = "all"'})
    assert "Wrote 2 entries" in cli("export", "json", tmp_path / "out").output


def test_what_only_looks_private_is_published(make, cli, tmp_path):
    shown = '::: {.content-hidden when-format="pdf"}\nOne.\n:::\n\n`draft: true` --> `%%` \\<!--'
    make({"a.md": entry("A", shown, "draft: false", "tags: [private]", "date: 2001-01-01")})
    assert cli("export", "json", tmp_path / "out").stderr == ""
    assert "One." in (tmp_path / "out").read_text()


@pytest.mark.parametrize(
    "files",
    [
        {"_quarto.yml": "website:\n  drafts: [held/a.md]"},
        {"mkdocs.yml": "docs_dir: .\ndraft_docs: |\n  held/"},
        {"mkdocs.yml": "docs_dir: .\nexclude_docs: |\n  a.md"},
        {"_config.yml": "exclude: [held]"},
        {"_config.yml": "defaults:\n- scope: {path: held}\n  values: {published: false}"},
    ],
)
def test_what_the_authors_own_site_leaves_out_is_withheld(make, cli, tmp_path, files):
    make(files | {"held/a.md": "SECRET.", "drafts/c.md": "SECRET.", "b.md": "Shown."})
    assert "Wrote 1 entry" in cli("export", "json", tmp_path / "out").output
    assert b"SECRET" not in (tmp_path / "out").read_bytes()
