// The exam plan, a student's progress, and the report on a sitting.
glossgraph.progressView = (student) => {
  const { element, button, counted, percent, marks } = glossgraph;
  const { course } = student;
  const NOT_MEASURED = "not yet measured";
  const withMargin = ({ value, margin }) =>
    `${percent(value)} ± ${Math.max(Math.round(100 * margin), 1)}`;
  const line = (...words) => element("p", {}, ...words);
  const section = (title, ...parts) => (parts.length ? [element("h2", {}, title), ...parts] : []);
  const listed = (items) =>
    items.length
      ? [element("ul", { className: "links" }, ...items.map((item) => element("li", {}, ...item)))]
      : [];
  const dated = (day, options) =>
    glossgraph.events.dateOf(day).toLocaleDateString("en-GB", { timeZone: "UTC", ...options });

  function link(term) {
    const mark = marks.markOf(student, term);
    return [
      element("a", { href: glossgraph.address(term) }, term.title),
      mark && marks.badge(mark),
    ];
  }

  function meters(rows) {
    const row = ([title, value, words]) =>
      element(
        "li",
        {},
        element("span", {}, title),
        element("small", {}, words),
        element("progress", { value, max: 1, "aria-label": title }),
      );
    return rows.length ? [element("ul", { className: "meters" }, ...rows.map(row))] : [];
  }

  const topicMeters = ({ topics }) =>
    meters(
      topics
        .toSorted((one, other) => one.topic - other.topic)
        .map((each) =>
          each.isMeasured && each.seen
            ? [
                course.topics[each.topic].title,
                each.value,
                `${withMargin(each)} · ${each.seen} of ${each.entries} asked`,
              ]
            : [course.topics[each.topic].title, 0, NOT_MEASURED],
        ),
    );

  function outlook() {
    const plan = student.plan(),
      readiness = plan?.readiness ?? student.stats().readiness;
    const figure = element(
      "p",
      { className: "figure" },
      "Readiness: ",
      element("strong", {}, readiness.isMeasured ? withMargin(readiness) : NOT_MEASURED),
    );
    if (!plan) return [figure];
    const more = Math.round(100 * plan.withTenMore) - Math.round(100 * plan.expected);
    const forecast =
      `That is for the day, with no more study. Follow the plan and expect about ${percent(plan.expected)}. ` +
      `Ten more questions a day would add ${more ? `about ${counted(more, "point")}` : "little"}.`;
    const date = dated(plan.exam.day, { weekday: "long", day: "numeric", month: "long" });
    const schedule =
      `Exam on ${date}, on ${counted(plan.entries, "entry", "entries")}. ` +
      `${counted(plan.days, "day")} to study at ${plan.exam.budget} questions a day; ` +
      `${plan.doneToday} done today.`;
    return [
      figure,
      ...(readiness.isMeasured ? [line(forecast)] : []),
      element("p", { className: "muted small" }, schedule),
    ];
  }

  function ownMarks(redraw) {
    const rows = course.terms
      .map((term) => [term, student.record(term.id)])
      .filter(
        ([, record]) =>
          record.isStarred || record.isSkipped || record.note || record.flagged.length,
      );
    return listed(
      rows.map(([term, record]) => [
        ...link(term),
        record.flagged.length && ` ${counted(record.flagged.length, "question")} flagged`,
        (record.isStarred || record.isSkipped || record.flagged.length) &&
          button(
            "Clear",
            () => {
              student.journal.mark(term.id, glossgraph.rules.records.CLEAR);
              redraw();
            },
            "quiet",
          ),
        record.note && element("small", { className: "written" }, record.note),
      ]),
    );
  }

  function progress(redraw) {
    const figures = student.stats();
    const confused = figures.confusions.map(({ pair, times }) => [
      ...link(course.byId.get(pair[0])),
      " and ",
      ...link(course.byId.get(pair[1])),
      ` (${times}×)`,
    ]);
    const days = figures.days.map(({ day, right, answers }) => [
      dated(day, { weekday: "short", day: "numeric", month: "short" }),
      right / answers,
      `${right} of ${answers}`,
    ]);
    return [
      ...section(
        `The chance of a right answer ${student.exam() ? "on exam day" : "today"}`,
        ...(figures.reviews ? topicMeters(figures) : []),
      ),
      ...section(
        "Weakest today",
        ...listed(
          figures.weakest.map((term) => [...link(term), ` ${percent(student.chance(term))}`]),
        ),
      ),
      ...section("Confused", ...listed(confused)),
      ...section("Right first time, each day", ...meters(days)),
      ...section("Your stars, skips, notes and flags", ...ownMarks(redraw)),
    ];
  }

  function byTopic(results) {
    const topics = [
      ...glossgraph.grouped(results, ({ question }) => course.byId.get(question.entry).topic),
    ];
    const rows = topics.map(([topic, its]) => {
      const right = its.filter(({ correct }) => correct).length;
      return [course.topics[topic].title, right / its.length, `${right} of ${its.length}`];
    });
    return meters(glossgraph.sortedBy(rows, ([, share]) => share));
  }

  // A mock exam held its feedback back. The misses come first.
  function review(sitting, redraw) {
    const cards = sitting.state.results.map((result, place) => ({ result, place }));
    return glossgraph
      .sortedBy(cards, ({ result }) => result.correct)
      .map(({ result, place }) =>
        element(
          "section",
          { className: "question marked" },
          element("p", { className: "muted small" }, `Question ${place + 1}`),
          ...glossgraph.questionView.marked(course, result),
          result.question.type !== "choice" &&
            result.given &&
            button(result.correct ? "I was wrong" : "I was right", () => {
              sitting.overrule(place);
              redraw();
            }),
        ),
      );
  }

  function report(sitting, actions, redraw) {
    const results = sitting.firstTries(),
      { state } = sitting;
    const right = results.filter(({ correct }) => correct).length,
      unanswered = sitting.isMock && state.length - results.length;
    const score =
      `${right} of ${results.length} right${results.length < state.results.length ? " first time" : ""}` +
      (unanswered ? `, and ${unanswered} not answered` : "");
    const missed = new Set(
      results
        .filter(({ correct }) => !correct)
        .map(({ question }) => course.byId.get(question.entry)),
    );
    return [
      element("h2", { className: "score" }, score),
      ...outlook(),
      ...actions,
      ...(state.brief.purpose === "missed"
        ? [line("A miss of today is cleared when you get it right on another day.")]
        : []),
      ...(state.brief.purpose === "place"
        ? section("What you are likely to know", ...topicMeters(student.stats()))
        : byTopic(results)),
      ...(sitting.isMock
        ? review(sitting, redraw)
        : section("To read again", ...listed([...missed].map(link)))),
    ];
  }

  return { outlook, progress, report };
};
