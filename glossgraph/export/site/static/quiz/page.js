// The quiz page: its three views, what to be asked about, and the exam's form.
glossgraph.quiz = glossgraph.student().then(async (student) => {
  const { element, button, part } = glossgraph;
  const { course } = student;
  const views = glossgraph.progressView(student);
  const round = glossgraph.round(student, showReport);
  let redraw = showStart;
  const keeping = glossgraph.keeping(student, () => redraw());

  // The address says that a round or its report is in view, so Reload and Back return to it.
  function show(view) {
    for (const id of ["start", "round", "report"]) part(id).hidden = id !== view;
    document.body.classList.toggle("asking", view === "round");
    try {
      history.replaceState(null, "", view === "start" ? location.pathname : "#round");
    } catch {
      /* A sandboxed frame has no address. */
    }
  }

  // Checkboxes for topics, and a menu of units.
  function scopeChooser(place, { topics = [], unit = 0 }) {
    const boxes = course.topics.map(({ name }) =>
      element("input", { type: "checkbox", value: name, checked: topics.includes(name) }),
    );
    const units = element(
      "select",
      {},
      ...[[0, "the whole course"], ...course.units].map(
        ([number, title]) => new Option(title, number, false, number === unit),
      ),
    );
    place.replaceChildren(
      element(
        "div",
        {},
        course.units.length && element("label", { className: "field" }, "Up to ", units),
        element(
          "div",
          { className: "boxes" },
          ...boxes.map((box, at) =>
            element(
              "label",
              { className: `t${course.topics[at].colour}` },
              box,
              course.topics[at].title,
            ),
          ),
        ),
      ),
    );
    return () => ({
      topics: boxes.filter((box) => box.checked).map((box) => box.value),
      unit: Number(units.value),
    });
  }

  function begin(sitting) {
    show("round");
    return round.begin(sitting);
  }

  const start = async (options) => begin(await student.quiz({ ...quizScope(), ...options }));

  async function showStart() {
    redraw = showStart;
    round.pause();
    show("start");
    const plan = student.plan(),
      left = plan && plan.exam.budget - plan.doneToday;
    const otherwise = plan ? "Practise more" : "Start a quiz";
    part("begin").textContent =
      left > 0 ? `Start today's ${glossgraph.counted(left, "question")}` : otherwise;
    part("outlook").replaceChildren(...views.outlook());
    const redos = ["missed", "weak", "confused"].filter((redo) => student.canRedo(redo));
    part("redo").replaceChildren(
      ...redos.map((redo) => button(`Redo ${redo}`, () => start({ redo }))),
    );
    part("progress").replaceChildren(...views.progress(showStart));
    part("tally").textContent =
      `${glossgraph.counted(student.stats().reviews, "answer")} so far, kept in this browser only.`;
    part("clear-exam").hidden = !plan;
    setUpExam();
    await keeping.ready;
    part("notices").replaceChildren(...keeping.notices());
    const unfinished = (
      await Promise.all(["mock", "round"].map((name) => round.restored(name)))
    ).find((each) => each && each.stage !== "report");
    part("resume").hidden = !unfinished;
    part("resume").textContent =
      `Go on with the last ${unfinished?.brief.purpose === "mock" ? "mock exam" : "round"}`;
    part("resume").onclick = () => resume(unfinished);
  }

  function resume(state) {
    const sitting = glossgraph.sitting.sitting(course, student.journal, state);
    return state.stage === "report" ? showReport(sitting) : begin(sitting);
  }

  async function showReport(sitting) {
    round.save(sitting, "report");
    if (!sitting.state.results.length) {
      part("nothing").hidden = sitting.state.drawn > 0;
      return showStart();
    }
    const more = button("Ten more", () => {
      sitting.extend(10);
      begin(sitting);
    });
    const actions = element(
      "p",
      { className: "actions" },
      button("Done", showStart, "primary"),
      sitting.state.brief.purpose === "study" && more,
    );
    redraw = () => {
      round.save(sitting, "report");
      part("report").replaceChildren(
        ...views.report(sitting, [actions, ...keeping.notices()], redraw),
      );
    };
    redraw();
    show("report");
    scrollTo(0, 0);
    part("report").focus();
    return keeping.askToLast();
  }

  function setUpExam() {
    const set = student.exam(),
      day = (ordinal) => glossgraph.events.dateOf(ordinal).toISOString().slice(0, 10);
    const scope = scopeChooser(part("exam-scope"), set ?? {});
    Object.assign(part("date"), { min: day(student.journal.today()), value: set?.date ?? "" });
    part("budget").value = set?.budget ?? glossgraph.rules.student.DAILY_BUDGET;
    const change = (exam) => {
      student.history.setSetting("exam", exam);
      part("exam").open = false;
      showStart();
      scrollTo(0, 0);
    };
    part("clear-exam").onclick = () => change(null);
    part("set-exam").onclick = () => {
      if (part("date").reportValidity() && part("budget").reportValidity())
        change({ date: part("date").value, budget: part("budget").valueAsNumber, ...scope() });
    };
  }

  let quizScope;
  async function followAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const wanted = { topics: address.getAll("topic"), unit: Number(address.get("unit")) };
    quizScope = scopeChooser(part("scope"), wanted);
    part("choose").open = Boolean(wanted.topics.length || wanted.unit);
    const term = course.terms.find(({ page }) => page === address.get("term"));
    const unfinished = address.has("round") && (await round.restored());
    if (unfinished) return resume(unfinished);
    return term || address.has("start")
      ? start({ term, only: Number(address.get("only")) })
      : showStart();
  }

  part("begin").onclick = () => start();
  part("place").onclick = () => start({ place: true });
  part("mock").onclick = () => start({ mock: true });
  addEventListener("hashchange", followAddress);
  await followAddress();
  keeping.showOffline();
  return student;
});
