// The self-quiz: rounds of questions made at export, the missed ones first.
"use strict";

glossgraph.catalogue().then((course) => {
  const LENGTH = 10, RETURNS_AFTER = 3, AGAIN = 1, GOOD = 3;
  const { element } = glossgraph;
  const part = (id) => document.getElementById(id);
  const round = part("round");
  const progress = glossgraph.progress(course);
  const byId = new Map(course.terms.map((term) => [term.id, term]));
  const html = (innerHTML, className = "") => element("div", { innerHTML, className });
  const button = (title, onclick, className = "") => element("button", { type: "button", onclick, className }, title);
  const sortedBy = (items, key) => items.map((item) => [key(item), item]).sort((a, b) => a[0] - b[0]).map(([, item]) => item);
  let queue = [], asked = 0, right = 0;

  // Missed first, then new, then what was answered longest ago.
  const urgency = (last) => Math.random() + (!last ? -1 : last.missed ? -2 : last.place);

  async function start() {
    const latest = progress.latest();
    const topic = part("topic").value;
    const terms = course.terms.filter((term) => term.cards && (topic === "*" || course.topics[term.topic].name === topic));
    const ordered = sortedBy(terms, (term) => {
      const answers = [...latest.get(term.id)?.values() ?? []];
      return urgency(answers.find((last) => last.missed) ?? answers.sort((a, b) => b.place - a.place)[0]);
    });
    // One question an entry, so that none gives another away.
    const picked = await Promise.all(ordered.slice(0, 2 * LENGTH).map(async (term) => {
      const details = await glossgraph.details(term);
      const questions = details.questions.map((question) => ({ ...question, trace: details.trace }));
      return { term, question: sortedBy(questions, ({ card }) => urgency(latest.get(term.id)?.get(card)))[0] };
    }));
    queue = picked.filter(({ question }) => question).slice(0, LENGTH);
    asked = right = 0;
    next();
  }

  function next() {
    const item = queue.shift();
    round.hidden = false;
    if (!item) {
      const summary = asked ? `${right} of ${asked} right.` : "This topic has no questions.";
      round.replaceChildren(element("p", { className: "prompt" }, summary), button("Another round", start, "primary"));
    } else {
      const { question } = item;
      const place = element("p", { className: "muted small" }, `Question ${asked + 1} of ${asked + queue.length + 1}${item.again ? " · once more" : ""}`);
      const ask = question.choices ? askChoice : "number" in question ? askNumber : askOpen;
      round.replaceChildren(place, html(question.prompt, "prompt"), ask(item));
    }
    (round.querySelector("input, textarea") ?? round).focus();
  }

  function record(item, answer, rating, confusedWith) {
    progress.record(item.term, item.question, answer, rating, confusedWith);
    asked++;
    if (rating === AGAIN) queue.splice(RETURNS_AFTER, 0, { ...item, again: true });
    else right++;
    showTally();
  }

  function explain({ term, question }, isRight, verdict, ...more) {
    const onward = button("Next", next, "primary");
    const entry = element("a", { href: glossgraph.address(term), target: "_blank", className: "button" }, "Read the entry");
    round.append(
      element("div", { role: "status" }, element("p", { className: isRight ? "right" : "wrong" }, verdict), html(question.explanation), ...more),
      element("p", { className: "actions" }, onward, entry),
    );
    onward.focus();
  }

  function askChoice(item) {
    const { choices, right: key } = item.question;
    const order = sortedBy([...choices.keys()], Math.random);
    const buttons = order.map((index, place) => element("button", {
      className: "choice", innerHTML: choices[index][1], "data-mark": place + 1,
      onclick() {
        const [words, , otherId, why] = choices[index];
        buttons.forEach((each) => { each.disabled = true; });
        for (const [marked, className, mark] of [[index, "wrong", "✗"], [key, "right", "✓"]]) {
          Object.assign(buttons[order.indexOf(marked)], { className: `choice ${className}` }).dataset.mark = mark;
        }
        record(item, words, index === key ? GOOD : AGAIN, otherId);
        const other = element("p");
        if (otherId) {
          glossgraph.details(byId.get(otherId)).then(({ title, definition }) => { other.innerHTML = `<strong>${title}</strong>: ${definition}`; });
        }
        explain(item, index === key, index === key ? "Right." : "Wrong.", other, html(why));
      },
    }));
    return element("div", {}, ...buttons);
  }

  function askNumber(item) {
    const { number, tolerance, answer } = item.question;
    const input = element("input", { "aria-label": "Your answer", placeholder: "0.75, 3/4 or 75%", autocomplete: "off" });
    // Not a form, which a sandboxed frame may forbid.
    const check = button("Check", () => {
      const readings = glossgraph.readNumber(input.value, number);
      input.setCustomValidity(input.value.trim() && !readings.length ? "Give one number." : "");
      if (!input.reportValidity()) return;
      const allowed = tolerance + 1e-9 * Math.max(Math.abs(number), 1e-3);
      const isRight = readings.some((value) => Math.abs(value - number) <= allowed);
      input.disabled = check.hidden = true;
      record(item, input.value, isRight ? GOOD : AGAIN);
      explain(item, isRight, `${isRight ? "Right" : "Wrong"}. The answer is ${answer}.`);
    }, "primary check");
    input.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      check.click();
    };
    return element("div", { className: "actions" }, input, check);
  }

  function askOpen(item) {
    const attempt = element("textarea", { rows: 3, "aria-label": "Your answer", placeholder: "Answer here, or in your head" });
    const reveal = button("Show the answer", () => {
      const ratings = ["Again", "Hard", "Good", "Easy"].map((title, index) => button(title, () => {
        record(item, attempt.value, index + 1);
        next();
      }, "rating"));
      reveal.replaceWith(html(item.question.explanation), element("p", { className: "actions" }, "How did you do?", ...ratings));
      ratings[GOOD - 1].focus();
    }, "primary");
    return element("div", {}, attempt, reveal);
  }

  function showTally() {
    const count = progress.count();
    const kept = progress.isStored() ? "kept in this browser only." : "but this browser will not keep them: download them before you leave.";
    part("tally").textContent = count ? `${count} ${count === 1 ? "answer" : "answers"} so far, ${kept}` : "Your answers stay in this browser.";
  }

  round.onkeydown = (event) => {
    if (/^[1-9]$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.target.matches("input, textarea")) {
      round.querySelectorAll(".choice, .rating")[event.key - 1]?.click();
    }
  };
  part("start").querySelector("button").onclick = start;
  part("download").onclick = progress.download;
  const wanted = new URLSearchParams(location.hash.slice(1)).get("topic");
  if (course.topics.some((topic) => topic.name === wanted)) part("topic").value = wanted;
  showTally();
});
