// Leads a student through a sitting, and stores it after each step so that a reload loses nothing.
glossgraph.round = (student, onEnd) => {
  const { element, button, part, questionView, answers } = glossgraph;
  const { course, history, journal } = student;
  // For this long after the screen changes, a second tap or key is taken to be meant for the last
  // one.
  const SETTLES_IN_MS = 400;
  const place = part("round");
  let sitting,
    order,
    isBusy = false,
    settling,
    ticking;

  // A question is stored as its place among its entry's, with enough to tell if that has changed.
  function save(kept, stage) {
    const inBrief = (_, value) =>
      value?.prompt
        ? { asked: [value.entry, value.number, value.card, value.type, value.answer, value.right] }
        : value;
    // A mock exam has a place of its own, so that a quick quiz does not end it.
    const name = kept.isMock ? "mock" : "round";
    history.setSetting(name, JSON.stringify({ ...kept.state, stage }, inBrief));
    history.setSetting("latest", name);
  }

  // The latest sitting by default. Null if its day has passed, or its questions have left the site.
  async function restored(name = history.setting("latest")) {
    const stored = history.setting(name),
      entries = new Map();
    // The selector's memory has a field called `asked` too.
    const isQuestion = (key, value) => value?.asked && key !== "memory";
    const state = glossgraph.parsed(stored, (key, value) => {
      if (isQuestion(key, value)) entries.set(value.asked[0], null);
      return value;
    });
    if (!state || (name !== "mock" && state.day !== journal.today())) return null;
    if ([...entries.keys()].some((id) => !course.byId.has(id))) return null;
    await Promise.all(
      [...entries.keys()].map(async (id) =>
        entries.set(id, await course.questionsOn(course.byId.get(id))),
      ),
    );
    return glossgraph.parsed(stored, (key, value) => {
      if (!isQuestion(key, value)) return value;
      const [entry, number, ...marks] = value.asked,
        question = entries.get(entry)[number];
      if ([question.card, question.type, question.answer, question.right].join() !== marks.join())
        throw new Error("it has changed");
      return question;
    });
  }

  function settle() {
    place.classList.add("settling");
    clearTimeout(settling);
    settling = setTimeout(() => place.classList.remove("settling"), SETTLES_IN_MS);
    (place.querySelector("input") ?? place).focus({ preventScroll: true });
  }

  // Loading and grading take a moment, in which nothing else may happen.
  const step =
    (work) =>
    async (...given) => {
      if (isBusy) return;
      isBusy = true;
      try {
        await work(...given);
      } finally {
        isBusy = false;
      }
    };

  function heading() {
    const { state } = sitting,
      seconds = sitting.secondsLeft();
    return [
      `Question ${sitting.position()} of ${state.length}`,
      state.question && state.isRepeat && "once more",
      state.putOff.length && `${state.putOff.length} left for later`,
      seconds !== null &&
        `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")} left`,
    ]
      .filter(Boolean)
      .join(" · ");
  }

  function tools(question) {
    const { state } = sitting,
      isWaiting = question === state.question;
    const then = (act) =>
      step(() => {
        act();
        return ask();
      });
    const onMark = (kind) => {
      if (
        isWaiting &&
        kind === glossgraph.rules.records.SKIP &&
        student.record(question.entry).isSkipped
      )
        then(sitting.drop)();
    };
    const [star, skip, write, note] = glossgraph.marks.controls(student, question.entry, onMark);
    // A note may well hold the answer.
    if (isWaiting) note.hidden = true;
    return element(
      "div",
      { className: "actions tools" },
      state.results.length && button("Undo", then(sitting.undo)),
      isWaiting && button("Later", then(sitting.later)),
      star,
      skip,
      !sitting.isMock && write,
      button(
        "Flag as wrong",
        step(async () => {
          sitting.flag(question);
          await ask();
          place.prepend(
            element(
              "p",
              { className: "muted small" },
              "Flagged: it will not be asked again. The Study page can clear that.",
            ),
          );
        }),
      ),
      note,
    );
  }

  function show(question, parts) {
    const top = element(
      "p",
      { className: "place muted small" },
      element("span", { id: "position" }, heading()),
      button("Finish", step(end), "quiet"),
    );
    place.replaceChildren(top, ...parts, tools(question));
    settle();
  }

  function scratchpad() {
    const open = button(
      "Scratchpad",
      async () => {
        const editor = (await glossgraph.load("assets/python"))({
          original: "import numpy as np\n\n",
        });
        open.replaceWith(editor.view);
        editor.code.focus();
      },
      "quiet",
    );
    return open;
  }

  async function ask() {
    save(sitting, "asking");
    let question;
    try {
      question = await sitting.next();
    } catch {
      return place.replaceChildren(
        element("p", {}, "The next question could not be loaded."),
        button("Try again", step(ask), "primary onward"),
      );
    }
    glossgraph.part("trouble")?.remove();
    if (!question) return end();
    save(sitting, "asking");
    order = questionView.shuffled(question);
    show(
      question,
      [
        ...questionView.asking(question, order, answer, settle),
        question.type === "number" && course.hasPython && scratchpad(),
      ].filter(Boolean),
    );
    scrollTo(0, 0);
    if (question.type === "name") course.prepareToGrade();
    return null;
  }

  const answer = step(async (given, rating) => {
    let result;
    try {
      result = await sitting.answer(given, rating);
    } catch (error) {
      if (!(error instanceof answers.UnreadableAnswer)) throw error;
      part("hint").textContent = error.message;
      return;
    }
    if (!result)
      part("hint").textContent = "That is close, or too wide. Be more specific, and try once more.";
    else if (sitting.isMock || result.question.type === "rated") await ask();
    else explain();
  });

  function explain() {
    save(sitting, "feedback");
    const result = sitting.state.results.at(-1),
      { question } = result;
    const again = (act) =>
      step(() => {
        act();
        explain();
      });
    const mayKeep =
      question.type === "name" && result.given && !result.correct && !result.confusedWith;
    const actions = element(
      "p",
      { className: "actions" },
      button("Next", step(ask), "primary onward"),
      element(
        "a",
        { href: glossgraph.address(course.byId.get(question.entry)), className: "button" },
        "Read the entry",
      ),
      question.type !== "choice" &&
        result.given &&
        button(result.correct ? "I was wrong" : "I was right", again(sitting.overrule)),
      mayKeep && button("Always accept this name", again(sitting.accept)),
    );
    show(question, [...questionView.marked(course, result, order), actions]);
    place.querySelector("[role=status] > p").scrollIntoView({ block: "nearest" });
  }

  function end() {
    const finished = sitting;
    clearInterval(ticking);
    sitting = null;
    onEnd(finished);
  }

  function tick() {
    if (sitting.secondsLeft() === 0) step(end)();
    else if (part("position")) part("position").textContent = heading();
  }

  document.addEventListener("keydown", (event) => {
    if (place.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    const isTyping = event.target.matches("input, textarea");
    if (place.matches(".settling") && (event.key === "Enter" || !isTyping))
      return event.preventDefault();
    const byNumber =
      /^[1-9]$/.test(event.key) && place.querySelectorAll(".choice, .rating")[event.key - 1];
    const onward =
      ["Enter", " "].includes(event.key) &&
      !event.target.matches("a, button, summary") &&
      place.querySelector(".onward");
    if (!isTyping && (byNumber || onward)) {
      event.preventDefault(); // Or the digit would be typed into the next question's box.
      if (!event.repeat) (byNumber || onward).click();
    }
    return null;
  });

  return {
    restored,
    save,
    pause: () => clearInterval(ticking),
    begin: step((begun) => {
      [sitting, order] = [begun, undefined];
      clearInterval(ticking);
      if (sitting.state.endsAt) ticking = setInterval(tick, 1000);
      return sitting.state.stage === "feedback" ? explain() : ask();
    }),
  };
};
