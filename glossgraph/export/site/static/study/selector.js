// The twin of study/selector.py: finds the next question of a sitting among those made at export.
glossgraph.selector = (() => {
  const { choosing, rules, sortedBy, tally } = glossgraph;
  const { NO_RECORD } = glossgraph.records;
  const { KINDS, GIVES_AWAY } = rules.kinds;
  const { FOCUS_SHARE } = rules.selector;

  // The kinds and cards that a sitting may ask of an entry.
  function options(brief, term, record = NO_RECORD) {
    if (record.isSkipped && !brief.named.includes(term.id)) return [];
    const allowed = term.askable.filter(({ kind, card }) => !record.flagged.includes(`${kind} ${card}`));
    const harder = allowed.filter(({ kind }) => !KINDS[kind].only_names);
    return term.id === brief.focus && harder.length ? harder : allowed;
  }

  // What a selector remembers is plain data, so that a sitting outlasts a reload.
  const newMemory = (journal) => ({
    kindsToday: tally(journal.answersToday(), ({ kind }) => kind), asked: [], used: [], givenAway: [], contrasted: [],
  });

  function selector(course, journal, brief, memory, random) {
    const terms = brief.scope.map((id) => course.byId.get(id)).filter(Boolean);
    const luck = new Map(terms.map((term) => [term, 1 + random() / 50]));
    const impossible = new Set(), incidental = new Set(brief.incidental);

    function count({ entry, kind }) {
      memory.asked.push({ entry, kind, subject: course.byId.get(entry).subject });
      memory.kindsToday[kind] = (memory.kindsToday[kind] ?? 0) + 1;
    }

    function measure(records, today) {
      if (brief.purpose === "mock") return () => 1;
      const { beliefs } = journal.estimate();
      if (brief.purpose === "place") {
        const [sizes, asked] = [terms, memory.asked].map((each) => tally(each, ({ subject }) => subject));
        return ({ id, dependants, subject }) => choosing.worthToPlace(beliefs.get(id), dependants, (asked[subject] ?? 0) / sizes[subject] ** 0.5);
      }
      return ({ id, dependants }) => choosing.importance(dependants, records.get(id)?.isStarred, incidental.has(id))
        * (brief.examDay ? choosing.worth(beliefs.get(id), today, brief.examDay) : choosing.worthToReview(beliefs.get(id), today));
    }

    function ranked(records, today) {
      const focus = terms.filter(({ id }) => id === brief.focus), asked = tally(memory.asked, ({ entry }) => entry);
      const isFocusDue = (asked[brief.focus] ?? 0) < FOCUS_SHARE * (memory.asked.length + 1);
      const worth = measure(records, today), isSpread = brief.purpose !== "study";
      const score = (term) => worth(term) * luck.get(term) - isSpread * 1000 * (asked[term.id] ?? 0);
      return [...(isFocusDue ? focus : []), ...sortedBy(terms.filter(({ id }) => id !== brief.focus), (term) => -score(term)), ...focus];
    }

    function appeal(option, record, today) {
      if (brief.purpose === "mock") return choosing.appeal(option, NO_RECORD, today, tally(memory.asked, ({ kind }) => kind)) + random() / 2;
      const isMissed = record.asked.get(`${option.kind} ${option.card}`)?.wasRight === false;
      const isWanted = (brief.purpose === "missed" && isMissed) || (brief.purpose === "confused" && KINDS[option.kind].usual_options === 2);
      return choosing.appeal(option, record, today, memory.kindsToday) + random() / 10 + 10 * isWanted;
    }

    function isFresh(question, avoided) {
      const pair = question.options.map(({ entry }) => entry).filter(Boolean).sort();
      if (question.options.length !== 2 || !pair.length) return true;
      if (memory.contrasted.includes(pair.join("\n")) || pair.some((each) => each !== brief.focus && avoided.includes(each))) return false;
      memory.contrasted.push(pair.join("\n"));
      return true;
    }

    // Of a question with several sets of numbers or rivals, the one that this student needs next.
    function variant(questions, { entry, kind, card }) {
      const variants = questions.filter((each) => each.kind === kind && each.card === card);
      const rivals = new Map(brief.confusedWith).get(entry) ?? [];
      const confused = variants.find((each) => each.options.some((option) => rivals.includes(option.entry)));
      return confused ?? variants[journal.timesAsked(entry, kind) % variants.length];
    }

    async function questionOn(term, record, today, avoided) {
      const isSpent = (card) => [memory.used, memory.givenAway].some((cards) => cards.includes(`${term.id}\n${card}`));
      const unasked = options(brief, term, record).filter(({ kind, card }) => !isSpent(card) && !impossible.has(`${term.id}\n${kind} ${card}`));
      if (!unasked.length) return null;
      const questions = await course.questionsOn(term);
      const hasOptions = (card) => questions.some((each) => each.kind === "written" && each.card === card && each.options.length);
      const offered = unasked.map((each) => ({ ...each, entry: term.id, isOpen: !KINDS[each.kind].usual_options && !hasOptions(each.card) }));
      for (const option of sortedBy(offered, (each) => -appeal(each, record, today))) {
        const question = variant(questions, option);
        if (!question || (question.type === "rated" && brief.purpose === "mock")) impossible.add(`${term.id}\n${option.kind} ${option.card}`);
        else if (isFresh(question, avoided)) return question;
      }
      return null;
    }

    return {
      async pick(avoided) {
        const records = journal.records(), today = journal.today();
        for (const term of ranked(records, today)) {
          if (avoided.includes(term.id) && term.id !== brief.focus) continue;
          const question = await questionOn(term, records.get(term.id) ?? NO_RECORD, today, avoided);
          if (!question) continue;
          memory.used.push(`${term.id}\n${question.card}`);
          if (GIVES_AWAY[question.card]) memory.givenAway.push(`${term.id}\n${GIVES_AWAY[question.card]}`);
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
