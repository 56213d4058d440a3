// A question on the screen, the means to answer it, and its feedback.
glossgraph.questionView = (() => {
  const { element, button } = glossgraph;
  const html = (innerHTML, className = "") => element("div", { innerHTML, className });
  const RATINGS = ["Again", "Hard", "Good", "Easy"];

  // The export has one order of the options, which a student would come to know.
  function shuffled({ options, isOrdered }) {
    return isOrdered ? [...options.keys()] : glossgraph.sortedBy([...options.keys()], Math.random);
  }

  function choices(question, order, { answer, result }) {
    return order.map((index, place) => {
      const { text, shown } = question.options[index];
      let verdict = "";
      if (result && index === question.right) verdict = "right";
      else if (result && text === result.given) verdict = "wrong";
      return element("button", {
        className: `choice ${verdict}`,
        innerHTML: `<span>${shown}</span>`,
        disabled: Boolean(result),
        onclick: () => answer(index + 1),
        "data-mark": { right: "✓", wrong: "✗" }[verdict] ?? place + 1,
      });
    });
  }

  function typed(question, answer) {
    const input = element("input", {
      "aria-label": "Your answer",
      autocomplete: "off",
      autocapitalize: "none",
      spellcheck: false,
      enterKeyHint: "done",
      maxLength: 2000,
      placeholder: question.type === "number" ? "0.75, 75% or sqrt(9)/4" : "The concept's name",
    });
    const send = () => (input.value.trim() ? answer(input.value) : input.focus());
    // Not a form, which a sandboxed frame may forbid.
    input.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      send();
    };
    return [
      element("div", { className: "actions typed" }, input, button("Check", send, "primary check")),
    ];
  }

  function selfRated(question, answer, settle) {
    const attempt = element("textarea", {
      rows: 3,
      "aria-label": "Your answer",
      placeholder: "Answer here, or in your head",
    });
    const reveal = button(
      "Show the answer",
      () => {
        const ratings = RATINGS.map((title, index) =>
          button(title, () => answer(attempt.value, index + 1), "rating"),
        );
        reveal.replaceWith(
          html(question.explanation, "explanation"),
          element("p", {}, "How did you do?"),
          element("p", { className: "actions ratings" }, ...ratings),
        );
        settle();
      },
      "primary onward",
    );
    return [attempt, reveal];
  }

  // `settle` is called when the screen has changed under the student's finger.
  function asking(question, order, answer, settle) {
    const prompt = html(question.prompt, "prompt");
    if (question.type === "rated") return [prompt, ...selfRated(question, answer, settle)];
    const means =
      question.type === "choice" ? choices(question, order, { answer }) : typed(question, answer);
    return [
      prompt,
      ...means,
      element("p", { id: "hint", className: "wrong", role: "status" }),
      button("I don't know", () => answer(""), "quiet"),
    ];
  }

  // What the other concept is, and how the two differ.
  function difference(course, { question, confusedWith }) {
    const place = element("div"),
      other = course.byId.get(confusedWith);
    if (!other) return place;
    Promise.all([other, course.byId.get(question.entry)].map(glossgraph.details)).then(
      ([{ title, definition }, { links }]) => {
        const reason = links.find(
          (link) => link.target === other.id && link.kind === "contrast_with",
        )?.reason;
        const why =
          question.options.find(({ entry }) => entry === other.id)?.whyNot ||
          (reason ? `<p><em>The difference: </em>${reason}</p>` : "");
        const isSaidAlready = reason && question.explanation.includes(reason);
        const defined = `<p><strong>${title}</strong>: ${definition}</p>`;
        place.innerHTML = isSaidAlready ? defined : defined + why;
      },
    );
    return place;
  }

  function marked(course, result, order = [...result.question.options.keys()]) {
    const { question, correct, given, mistakes } = result;
    const verdict = element(
      "p",
      { className: correct ? "right" : "wrong" },
      correct ? "✓ Right." : "✗ Wrong.",
    );
    if (question.answer)
      verdict.append(" The answer: ", element("span", { innerHTML: question.answer }));
    const advice = mistakes.map(
      (at) =>
        `<p><em>A usual mistake gives your answer:</em></p><blockquote>${question.traps[at].why}</blockquote>`,
    );
    return [
      html(question.prompt, "prompt"),
      ...choices(question, order, { result }),
      question.type !== "choice" &&
        element(
          "p",
          {},
          element("span", { className: "muted" }, "You answered: "),
          given || "nothing",
        ),
      element(
        "div",
        { role: "status", className: "explanation" },
        verdict,
        html(advice.join("") + question.explanation),
        difference(course, result),
      ),
    ].filter(Boolean);
  }

  return { shuffled, asking, marked };
})();
