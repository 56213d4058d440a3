// A student's own marks, wherever entries are shown: how well each is known, stars, skips and
// notes.
glossgraph.marks = (() => {
  const { element, button, percent } = glossgraph;
  // Firefox keeps storage apart for each local file, so only the quiz's own page has the progress.
  const isKeptApart = location.protocol === "file:" && navigator.userAgent.includes("Firefox");

  const SIGNS = { skipped: "⊘", weak: "○", learning: "◐", known: "●", "": "" };

  function levelOf(chance) {
    const { WEAK, KNOWN } = glossgraph.rules.student;
    if (chance === null) return "";
    if (chance < WEAK) return "weak";
    return chance < KNOWN ? "learning" : "known";
  }

  // Null for an entry that the student has not touched.
  function markOf(student, term) {
    const { answers, isStarred, isSkipped } = student.record(term.id);
    const chance = answers ? student.chance(term) : null;
    const level = isSkipped ? "skipped" : levelOf(chance);
    const sign = SIGNS[level] + (isStarred ? "★" : "");
    const words = [level, chance !== null && percent(chance), isStarred && "starred"]
      .filter(Boolean)
      .join(", ");
    return sign ? { level, sign, words } : null;
  }

  const badge = ({ level, sign, words }) =>
    element(
      "span",
      { className: `badge ${level}`, title: words, role: "img", "aria-label": words },
      sign,
    );

  // Star, skip and note. `changed` is called after each, with its kind.
  function controls(student, id, changed = () => {}) {
    const { STAR, SKIP, NOTE } = glossgraph.rules.records;
    const toggles = [
      [STAR, "Star", "isStarred"],
      [SKIP, "Skip: I know it", "isSkipped"],
    ].map(([kind, title, field]) => {
      const toggle = button(title, () => {
        student.toggle(id, kind);
        show();
        changed(kind);
      });
      return { toggle, field };
    });
    const note = element("textarea", {
      rows: 2,
      className: "note",
      "aria-label": "Your note",
      placeholder: "Your note, for you alone",
      maxLength: glossgraph.rules.journal.ANSWER_CHARACTERS,
      value: student.record(id).note,
      hidden: !student.record(id).note,
    });
    const save = () => {
      if (note.value.trim() !== student.record(id).note)
        student.journal.mark(id, NOTE, note.value.trim());
    };
    // A phone may close the page without warning, so a pause in typing saves too.
    let pause;
    note.oninput = () => {
      clearTimeout(pause);
      pause = setTimeout(save, 1500);
    };
    note.onblur = save;
    note.onfocus = () => addEventListener("pagehide", save, { once: true });
    function show() {
      for (const { toggle, field } of toggles)
        toggle.setAttribute("aria-pressed", student.record(id)[field]);
    }
    show();
    const write = button("Note", () => Object.assign(note, { hidden: false }).focus());
    return [...toggles.map(({ toggle }) => toggle), write, note];
  }

  function markLinks(student) {
    const byPage = new Map(student.course.terms.map((term) => [term.page, term]));
    for (const link of document.querySelectorAll(
      ":is(aside, dt, .columns, .card, .first) a[href]:not(.button)",
    )) {
      const term = byPage.get(glossgraph.pageOf(link));
      const mark = term && markOf(student, term);
      if (mark) link.after(badge(mark));
    }
  }

  function ownMarks(student, place) {
    const term = student.course.byId.get(place.dataset.entry);
    if (!term) return;
    const summary = element("span", { className: "muted small" });
    function describe() {
      const mark = markOf(student, term);
      summary.replaceChildren(...(mark ? [badge(mark), ` ${mark.words}`] : []));
    }
    describe();
    const [star, skip, write, note] = controls(student, term.id, describe);
    place.replaceChildren(star, skip, write, summary, note);
  }

  // Someone who has never studied here loads none of this until they press a button.
  async function start() {
    const place = glossgraph.part("own");
    if (place) place.hidden = isKeptApart;
    if (glossgraph.hasProgress() && !isKeptApart && document.querySelector("main a[href], #own")) {
      const student = await glossgraph.student();
      markLinks(student);
      if (place) ownMarks(student, place);
    }
  }

  document.addEventListener("click", async ({ target }) => {
    if (!target.matches("#own [data-waiting]")) return;
    const place = target.parentElement,
      position = [...place.children].indexOf(target);
    ownMarks(await glossgraph.student(), place);
    place.children[position].focus();
    place.children[position].click();
  });
  if (!glossgraph.alone) addEventListener("load", start);

  return { isKeptApart, markOf, badge, controls };
})();
