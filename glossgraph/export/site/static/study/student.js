// The twin of study/student.py and scope.py: quizzes, the exam plan and the student's own marks.
glossgraph.openStudent = (course, clock = Date.now) => {
  const { rules, stats, selector, sitting, events } = glossgraph;
  const { SITTING_LENGTH, LENGTHS, MOCK_MINUTES_EACH, WEAK, GIVES_AWAY } = rules.student;
  const { STAR, OFF } = rules.records;
  const history = glossgraph.openHistory(course);
  const journal = glossgraph.openJournal(course, history, clock);
  const record = (id) => journal.records().get(id) ?? glossgraph.records.NO_RECORD;
  const ids = (terms) => terms.map(({ id }) => id);

  // An exam is {date, budget, topics, unit}. It is gone once it has passed.
  function exam() {
    const stored = history.setting("exam"),
      day = events.dayOf(stored?.date);
    return day >= journal.today() && stored.budget >= 1 ? { ...stored, day } : null;
  }

  // The entries in any of some topics, in the units up to one, or only in one. With none of those,
  // all.
  function chosen({ topics = [], unit = 0, only = 0 }) {
    return course.terms.filter(
      (term) =>
        (!topics.length || topics.includes(course.topics[term.topic].name)) &&
        (!unit || (term.unit > 0 && term.unit <= unit)) &&
        (!only || term.unit === only),
    );
  }

  function examScope(set) {
    const goals = new Set(ids(set && chosen(set).length ? chosen(set) : course.terms)),
      needed = new Set(goals);
    for (const id of needed) for (const each of course.byId.get(id).requires) needed.add(each);
    return {
      terms: course.terms.filter(({ id }) => needed.has(id)),
      incidental: [...needed].filter((id) => !goals.has(id)),
    };
  }

  const examinable = (set) => examScope(set).terms.filter(({ askable }) => askable.length);
  const daysTo = (set) => Math.max(set.day - journal.today(), 1);
  const doneToday = () =>
    new Set(journal.answersToday().map((each) => `${each.entry_id}\n${each.card}`)).size;
  const chance = (term) => journal.estimate().chance(term, journal.today());

  // What a quiz may go over again: each entry, with those that it has been taken for.
  function toRedo(redo) {
    const rivals = new Map();
    if (redo !== "confused") {
      const isWanted = (term) =>
        redo === "missed"
          ? record(term.id).isMissed
          : record(term.id).answers && chance(term) < WEAK;
      return new Map(ids(course.terms.filter(isWanted)).map((id) => [id, []]));
    }
    for (const { pair } of stats.confusions(course, journal, events.settled(journal.events()))) {
      for (const [id, other] of [pair, pair.toReversed()])
        rivals.set(id, [...(rivals.get(id) ?? []), other]);
    }
    return rivals;
  }

  function lengthOf(brief, set, isExtra) {
    let usual = LENGTHS[brief.purpose] ?? SITTING_LENGTH,
      different = 0;
    if (set && brief.purpose === "study" && !isExtra)
      usual = Math.max(set.budget - doneToday(), 0) || usual;
    if (["missed", "confused"].includes(brief.purpose)) return Math.min(usual, brief.scope.length);
    for (const id of brief.scope) {
      const cards = new Set(selector.options(brief, course.byId.get(id)).map(({ card }) => card));
      const hasGiveaway = Object.keys(GIVES_AWAY).every((card) => cards.has(card));
      const own = hasGiveaway ? cards.size - 1 : cards.size;
      if (id === brief.focus) usual = Math.min(usual, own + Math.floor(own / 2));
      different += own;
      if (different >= usual) break;
    }
    return Math.min(usual, different);
  }

  // A sitting on one entry, or on topics and units; without any, on the exam's scope or on
  // everything.
  async function quiz(
    { term, topics = [], unit = 0, only = 0, mock = false, place = false, redo = "" } = {},
    random = Math.random,
  ) {
    const set = exam(),
      isNarrowed = Boolean(term || topics.length || unit || only);
    const scope = isNarrowed
      ? { terms: chosen({ topics, unit, only }), incidental: [] }
      : examScope(set);
    let purpose = "study";
    if (mock) purpose = "mock";
    else if (place) purpose = "place";
    const brief = {
      scope: ids(scope.terms),
      incidental: scope.incidental,
      purpose,
      examDay: set?.day,
      focus: "",
      named: [],
      confusedWith: [],
    };
    if (redo) {
      const rivals = toRedo(redo);
      Object.assign(brief, {
        scope: brief.scope.filter((id) => rivals.has(id)),
        incidental: [],
        confusedWith: [...rivals],
      });
      if (redo !== "weak") brief.purpose = redo;
    } else if (term) {
      const { links } = await course.details(term);
      Object.assign(brief, {
        scope: [...new Set([term.id, ...links.map(({ target }) => target)])],
        focus: term.id,
        named: [term.id],
      });
    }
    const length = lengthOf(brief, set, isNarrowed || Boolean(redo));
    const isShort =
      set &&
      !isNarrowed &&
      glossgraph.choosing.isTimeShort(scope.terms.length, daysTo(set), set.budget);
    const missesReturn = !(mock || place || (isShort && !redo));
    const state = sitting.newState(journal, brief, {
      length,
      isExact: mock,
      missesReturn,
      minutes: mock && length * MOCK_MINUTES_EACH,
    });
    return sitting.sitting(course, journal, state, random);
  }

  function plan() {
    const set = exam();
    if (!set) return null;
    const found = journal.estimate(),
      terms = examinable(set),
      days = daysTo(set),
      done = doneToday();
    const now = stats.readiness(found, terms, set.day);
    const beliefs = terms.map(({ id }) => found.beliefs.get(id));
    function projected(eachDay) {
      const budgets = [Math.max(eachDay - done, 0), ...Array(days - 1).fill(eachDay)];
      return glossgraph.plan.project(beliefs, found.pace, budgets, set.day);
    }
    const [planned, withMore] = [projected(set.budget), projected(set.budget + 10)];
    const expected = Math.max(planned, now.value);
    return {
      exam: set,
      entries: terms.length,
      days,
      doneToday: done,
      readiness: now,
      expected,
      withTenMore: Math.max(withMore, expected),
    };
  }

  // Puts a star or a skip on an entry, or takes it off.
  function toggle(id, kind) {
    journal.mark(id, kind, record(id)[kind === STAR ? "isStarred" : "isSkipped"] ? OFF : "");
  }

  return {
    course,
    history,
    journal,
    record,
    chance,
    exam,
    chosen,
    plan,
    quiz,
    toggle,
    canRedo(redo) {
      const wanted = toRedo(redo);
      return examScope(exam()).terms.some(({ id }) => wanted.has(id));
    },
    stats: () => stats.gather(course, journal, examinable(exam()), exam()?.day ?? journal.today()),
  };
};
