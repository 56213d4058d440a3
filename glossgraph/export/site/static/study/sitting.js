// The twin of study/sitting.py: what is asked when, and how each answer is recorded.
glossgraph.sitting = (() => {
  const { RETURNS_AFTER, AGAIN, GOOD, UNRATED, ACCEPT, FLAG } = glossgraph.rules.sitting;
  const { grade, loose } = glossgraph.grading;

  // All that a sitting knows, as plain data.
  const newState = (journal, brief, { length, isExact, missesReturn, minutes }) => ({
    brief,
    length,
    isExact,
    missesReturn,
    memory: glossgraph.selector.newMemory(journal),
    day: journal.today(),
    endsAt: minutes ? journal.clock() + 60_000 * minutes : null,
    question: null,
    isRepeat: false,
    hasHadSecondTry: false,
    drawn: 0,
    results: [],
    missed: [],
    putBack: [],
    putOff: [],
  });

  function sitting(course, journal, state, random = Math.random) {
    const selector = glossgraph.selector.selector(
      course,
      journal,
      state.brief,
      state.memory,
      random,
    );
    const { results } = state,
      isMock = state.brief.purpose === "mock";
    const secondsLeft = () => state.endsAt && Math.max((state.endsAt - journal.clock()) / 1000, 0);

    function position() {
      const done = results.filter(({ wasRepeat }) => state.isExact || !wasRepeat).length;
      return done + Boolean(state.question && (state.isExact || !state.isRepeat));
    }

    function gradeName(entryId, text) {
      const accepted = journal.records().get(entryId)?.accepted ?? [];
      return accepted.map(loose).includes(loose(text)) ? grade(true) : course.grade(entryId, text);
    }

    function noteVerdict(place) {
      state.missed = state.missed.filter((each) => each !== place);
      if (!results[place].correct && state.missesReturn) state.missed.push(place);
    }

    function justShown() {
      if (!results.length || isMock) return [];
      const { question, confusedWith } = results.at(-1);
      return [
        question.entry,
        confusedWith,
        ...(question.options.length === 2 ? question.options.map(({ entry }) => entry) : []),
      ];
    }

    async function returning(gap, avoided) {
      const isSkipped = (id) =>
        journal.records().get(id)?.isSkipped && !state.brief.named.includes(id);
      const mayReturn = ({ entry }) => !avoided.includes(entry) && !isSkipped(entry);
      const at = state.missed.findIndex(
        (place) => results.length - 1 - place >= gap && mayReturn(results[place].question),
      );
      return at < 0
        ? null
        : {
            question: await selector.again(results[state.missed.splice(at, 1)[0]].question),
            isRepeat: true,
          };
    }

    async function drawNew(avoided) {
      const question = state.drawn < state.length ? await selector.pick(avoided) : null;
      state.drawn += question !== null;
      return question && { question, isRepeat: false };
    }

    async function following() {
      if (state.putBack.length) return state.putBack.pop();
      const hasRoom = !state.isExact || position() + state.putOff.length < state.length;
      const shown = justShown(),
        last = results.slice(-1).map(({ question }) => question.entry);
      const usual =
        hasRoom &&
        ((await returning(RETURNS_AFTER, shown)) ??
          (await drawNew(shown)) ??
          (await drawNew(last)));
      if (usual) return usual;
      if (state.putOff.length) return state.putOff.shift();
      return hasRoom
        ? ((await returning(1, last)) ?? (await returning(0, [])) ?? drawNew([]))
        : null;
    }

    function overrule(place = results.length - 1) {
      const result = results[place];
      journal.rateAgain(result.event, result.correct ? AGAIN : GOOD);
      result.correct = !result.correct;
      noteVerdict(place);
    }

    function drop() {
      state.drawn -= !state.isRepeat;
      state.question = null;
    }

    return {
      state,
      isMock,
      position,
      secondsLeft,
      overrule,
      drop,
      firstTries: () => results.filter(({ wasRepeat }) => !wasRepeat),

      async next() {
        if (secondsLeft() === 0) state.question = null;
        else if (!state.question)
          Object.assign(state, { isRepeat: false, hasHadSecondTry: false }, await following());
        return state.question;
      },

      // Gives null if a name was near: nothing is recorded, and the question is still waiting.
      async answer(given, rating) {
        const { question } = state;
        const verdict = await glossgraph.answers.mark(question, {
          text: String(given).trim(),
          rating,
          gradeName,
        });
        if (verdict.isNear && !state.hasHadSecondTry) {
          state.hasHadSecondTry = true;
          return null;
        }
        const event = journal.answer(question, verdict);
        results.push({
          ...verdict,
          question,
          event,
          correct: verdict.rating !== AGAIN,
          wasRepeat: state.isRepeat,
        });
        state.question = null;
        noteVerdict(results.length - 1);
        return results.at(-1);
      },

      later() {
        state.putOff.push({ question: state.question, isRepeat: state.isRepeat });
        state.question = null;
      },

      undo() {
        const { event, question, wasRepeat } = results.pop();
        journal.rateAgain(event, UNRATED);
        if (state.question)
          state.putBack.push({ question: state.question, isRepeat: state.isRepeat });
        Object.assign(state, {
          question,
          isRepeat: wasRepeat,
          missed: state.missed.filter((place) => place < results.length),
        });
      },

      accept() {
        overrule();
        journal.mark(results.at(-1).question.entry, ACCEPT, results.at(-1).given);
      },

      flag(question) {
        journal.mark(question.entry, FLAG, question.kind, question.card);
        state.missed = state.missed.filter((place) => results[place].question !== question);
        if (question === state.question) drop();
      },

      extend(more) {
        state.length = position() + more;
        selector.goRoundAgain();
      },
    };
  }

  return { newState, sitting };
})();
