// The twin of study/selector.py: finds the next question of a sitting among those made at export.
glossgraph.selector = (() => {
  const { choosing, rules, sortedBy, tally } = glossgraph;
  const { NO_RECORD } = glossgraph.records;
  const { KINDS, GIVES_AWAY } = rules.kinds;
  const { FOCUS_SHARE, COST_OF_ASKING_AGAIN, APPEAL_IF_WANTED } = rules.selector;
  const cardKey = (entryId, card) => `${entryId}\n${card}`;
  const questionKey = (entryId, { kind, card }) => `${entryId}\n${kind} ${card}`;

  // The kinds and cards that a sitting may ask of an entry.
  function options(brief, term, record = NO_RECORD) {
    if (record.isSkipped && !brief.named.includes(term.id)) return [];
    const allowed = term.askable.filter(
      ({ kind, card }) => !record.flagged.includes(`${kind} ${card}`),
    );
    const harder = allowed.filter(({ kind }) => !KINDS[kind].only_names);
    return term.id === brief.focus && harder.length ? harder : allowed;
  }

  // What a selector remembers is plain data, so that a sitting outlasts a reload.
  const newMemory = (journal) => ({
    kindsToday: tally(journal.answersToday(), ({ kind }) => kind),
    asked: [],
    used: [],
    givenAway: [],
    contrasted: [],
  });

  function selector(course, journal, brief, memory, random) {
    const terms = brief.scope.map((id) => course.byId.get(id)).filter(Boolean);
    const luck = new Map(terms.map((term) => [term, 1 + random() / 50]));
    const impossible = new Set(),
      incidental = new Set(brief.incidental);

    function count({ entry, kind }) {
      memory.asked.push({ entry, kind, subject: course.byId.get(entry).subject });
      memory.kindsToday[kind] = (memory.kindsToday[kind] ?? 0) + 1;
    }

    function measure(records, today) {
      if (brief.purpose === "mock") return () => 1;
      const { beliefs } = journal.estimate();
      if (brief.purpose === "place") {
        const sizes = tally(terms, ({ subject }) => subject);
        const asked = tally(memory.asked, ({ subject }) => subject);
        return ({ id, dependants, subject }) => {
          const share = (asked[subject] ?? 0) / sizes[subject] ** 0.5;
          return choosing.worthToPlace(beliefs.get(id), dependants, share);
        };
      }
      return ({ id, dependants }) => {
        const isStarred = records.get(id)?.isStarred;
        const matters = choosing.importance(dependants, isStarred, incidental.has(id));
        if (!brief.examDay) return matters * choosing.worthToReview(beliefs.get(id), today);
        return matters * choosing.worth(beliefs.get(id), today, brief.examDay);
      };
    }

    function ranked(records, today) {
      const focus = terms.filter(({ id }) => id === brief.focus),
        asked = tally(memory.asked, ({ entry }) => entry);
      const isFocusDue = (asked[brief.focus] ?? 0) < FOCUS_SHARE * (memory.asked.length + 1);
      const worth = measure(records, today);
      // Outside plain study, every entry has one question before any has two.
      const costEach = brief.purpose === "study" ? 0 : COST_OF_ASKING_AGAIN;
      const score = (term) => worth(term) * luck.get(term) - costEach * (asked[term.id] ?? 0);
      const others = terms.filter(({ id }) => id !== brief.focus);
      return [...(isFocusDue ? focus : []), ...sortedBy(others, (term) => -score(term)), ...focus];
    }

    function appeal(option, record, today) {
      const { purpose } = brief;
      if (purpose === "mock") {
        const kinds = tally(memory.asked, ({ kind }) => kind);
        return choosing.appeal(option, NO_RECORD, today, kinds) + random() / 2;
      }
      const score = choosing.appeal(option, record, today, memory.kindsToday) + random() / 10;
      const isMissed = record.asked.get(`${option.kind} ${option.card}`)?.wasRight === false;
      const isPair = KINDS[option.kind].usual_options === 2;
      const isWanted = (purpose === "missed" && isMissed) || (purpose === "confused" && isPair);
      return isWanted ? score + APPEAL_IF_WANTED : score;
    }

    function isFresh(question, avoided) {
      const pair = question.options
        .map(({ entry }) => entry)
        .filter(Boolean)
        .sort();
      if (question.options.length !== 2 || !pair.length) return true;
      const isAvoided = pair.some((each) => each !== brief.focus && avoided.includes(each));
      if (isAvoided || memory.contrasted.includes(pair.join("\n"))) return false;
      memory.contrasted.push(pair.join("\n"));
      return true;
    }

    // Of a question with several sets of numbers or rivals, the one that this student needs next.
    function variant(questions, { entry, kind, card }) {
      const variants = questions.filter((each) => each.kind === kind && each.card === card);
      const rivals = new Map(brief.confusedWith).get(entry) ?? [];
      const confused = variants.find((each) =>
        each.options.some((option) => rivals.includes(option.entry)),
      );
      return confused ?? variants[journal.timesAsked(entry, kind) % variants.length];
    }

    async function questionOn(term, record, today, avoided) {
      const isSpent = (card) =>
        [memory.used, memory.givenAway].some((cards) => cards.includes(cardKey(term.id, card)));
      const unasked = options(brief, term, record).filter(
        (each) => !isSpent(each.card) && !impossible.has(questionKey(term.id, each)),
      );
      if (!unasked.length) return null;
      const questions = await course.questionsOn(term);
      const hasOptions = (card) =>
        questions.some(
          (each) => each.kind === "written" && each.card === card && each.options.length,
        );
      const offered = unasked.map((each) => ({
        ...each,
        entry: term.id,
        isOpen: !KINDS[each.kind].usual_options && !hasOptions(each.card),
      }));
      for (const option of sortedBy(offered, (each) => -appeal(each, record, today))) {
        const question = variant(questions, option);
        const cannotBeMarked = question?.type === "rated" && brief.purpose === "mock";
        if (!question || cannotBeMarked) impossible.add(questionKey(term.id, option));
        else if (isFresh(question, avoided)) return question;
      }
      return null;
    }

    return {
      async pick(avoided) {
        const records = journal.records(),
          today = journal.today();
        for (const term of ranked(records, today)) {
          if (avoided.includes(term.id) && term.id !== brief.focus) continue;
          const question = await questionOn(
            term,
            records.get(term.id) ?? NO_RECORD,
            today,
            avoided,
          );
          if (!question) continue;
          memory.used.push(cardKey(term.id, question.card));
          const givenAway = GIVES_AWAY[question.card];
          if (givenAway) memory.givenAway.push(cardKey(term.id, givenAway));
          count(question);
          return question;
        }
        return null;
      },

      async again(question) {
        const repeat = variant(await course.questionsOn(course.byId.get(question.entry)), question);
        count(repeat);
        return repeat;
      },

      goRoundAgain: () => Object.assign(memory, { used: [], contrasted: [] }),
    };
  }

  return { options, newMemory, selector };
})();
