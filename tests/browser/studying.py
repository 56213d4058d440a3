"""A student at the site's quiz."""

from playwright.sync_api import expect

from tests.glossaries import entry

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
ONLY = ["choice", "formula", "contrast", "typed", "explain", "written", "calculation"]


def asking_only(*kinds):
    return f"skip_questions: [{', '.join(each for each in ONLY if each not in kinds)}]"


def birds(*kinds, names=("Heron", "Robin", "Swift", "Wren", "Owl", "Crane")):
    """Entries whose definitions give their names backwards."""
    return {
        f"{name.lower()}.md": entry(
            name, f"Spelled {name[::-1]}x in a mirror.", asking_only(*kinds)
        )
        for name in names
    }


def settled(page):
    expect(page.locator("#round:not(.settling) .prompt")).to_be_visible()


def name_asked(page):
    expect(page.get_by_label("Your answer")).to_be_visible()
    settled(page)
    return page.locator(".prompt").inner_text().split("Spelled ")[1].split("x in")[0][::-1]


def press(page, title):
    page.get_by_role("button", name=title, exact=True).click()


def type_name(page, right=True):
    name = name_asked(page)
    page.get_by_label("Your answer").fill(name if right else "no idea")
    press(page, "Check")
    press(page, "Next")
    return name


def events(page):
    return page.evaluate("glossgraph.student().then(({ history }) => history.all())")


def download(page, button, file):
    with page.expect_download() as saved:
        page.click(button)
    saved.value.save_as(file)
    return file
