// The twin of study/choosing.py: which concept to ask about next, and with which of its questions.
glossgraph.choosing = (() => {
  const { rules, sum } = glossgraph;
  const { belief, left, chance } = glossgraph.estimate;
  const { KINDS } = rules.kinds;
  const { WEAK, SAME_DAY_TEACHES, TAUGHT_BY_WORK, FIRST_STABILITY, GROWTH } = rules.choosing;
  const { STARRED_MATTERS, INCIDENTAL_MATTERS, DEPENDANTS_MATTER, FINDING_OUT } = rules.choosing;
  const { DAYS_AHEAD, FADING_COUNTS, WEAKNESS_ADDS, AMPLE_QUESTIONS } = rules.choosing;
  const { OPEN_ADDS, APPEAL_OF_A_PAIR, MOST_OF_A_KIND, COST_OF_TOO_MANY } = rules.choosing;
  const { NAMING_AT_FIRST, NAMING_AFTER_A_MISS, NAMING_RETIRED } = rules.choosing;
  const { COST_IF_CALCULATED, COST_IF_MISSED, COST_IF_RIGHT, COST_IF_SHOWN_TODAY } = rules.choosing;

  function importance(dependants, isStarred, isIncidental) {
    const weight = 1 + DEPENDANTS_MATTER * Math.log2(1 + dependants);
    if (isStarred) return weight * STARRED_MATTERS;
    return weight * (isIncidental ? INCIDENTAL_MATTERS : 1);
  }

  function taught(believed, day, pace = 1) {
    const held = left(believed, day);
    const learned = held + pace * TAUGHT_BY_WORK * (1 - held);
    const stability = Math.max(believed.stability * GROWTH, FIRST_STABILITY);
    return belief(believed.knew, learned, stability, day);
  }

  function toGain(believed, today, targetDay) {
    if (!believed.stability) return 1 - believed.knew;
    const gain = left(taught(believed, today), targetDay) - left(believed, targetDay);
    return ((1 - believed.knew) * gain) / left(taught(belief(0), today), targetDay);
  }

  function worth(believed, today, targetDay) {
    const unclear = believed.knew * (1 - believed.knew) * (1 - believed.learned);
    const isFresh = believed.stability && believed.day >= today;
    const value = toGain(believed, today, targetDay) + FINDING_OUT * unclear;
    return isFresh ? value * SAME_DAY_TEACHES : value;
  }

  function worthToReview(believed, today) {
    const value = worth(believed, today, today + DAYS_AHEAD);
    if (!believed.stability) return value;
    const faded = chance(believed, believed.day) - chance(believed, today);
    const isLeftWeak = chance(believed, today) < WEAK && believed.day < today;
    return value + FADING_COUNTS * faded + (isLeftWeak ? WEAKNESS_ADDS : 0);
  }

  function worthToPlace({ knew }, dependants, shareOfTopicAsked) {
    const unclear = knew * (1 - knew);
    const reach = 1 + 0.1 * Math.log2(1 + dependants);
    // The small terms keep a settled concept above nothing, and an unasked topic below infinity.
    return ((0.1 + unclear) * reach) / (0.02 + shareOfTopicAsked);
  }

  // A record knows a question by its kind and its card, with a space between.
  const kindIn = (name) => name.split(" ", 1)[0];
  const cardIn = (name) => name.slice(name.indexOf(" ") + 1);

  const wasShownToday = (card, record, today) =>
    [...record.asked].some(([name, { day }]) => cardIn(name) === card && day >= today);

  function appealOfNaming(record) {
    const harder = [...record.asked].filter(([name]) => !KINDS[kindIn(name)]?.only_names);
    if (harder.some(([, { wasRight }]) => wasRight)) return NAMING_RETIRED;
    return harder.length ? NAMING_AFTER_A_MISS : NAMING_AT_FIRST;
  }

  function appeal({ kind, card, isOpen }, record, today, kindsToday) {
    let score = 1;
    if (KINDS[kind].only_names) score = appealOfNaming(record);
    else if (KINDS[kind].usual_options) score = APPEAL_OF_A_PAIR;
    else if (isOpen) score += OPEN_ADDS;

    const lastTry = record.asked.get(`${kind} ${card}`);
    if (lastTry && KINDS[kind].runs_code) score -= COST_IF_CALCULATED;
    else if (lastTry) score -= lastTry.wasRight ? COST_IF_RIGHT : COST_IF_MISSED;
    if (wasShownToday(card, record, today)) score -= COST_IF_SHOWN_TODAY;

    const ofKind = kindsToday[kind] ?? 0;
    const share = (ofKind + 1) / (sum(Object.values(kindsToday)) + 2);
    score -= share;
    if (ofKind && share > MOST_OF_A_KIND) score -= COST_OF_TOO_MANY;
    return score;
  }

  const isTimeShort = (concepts, days, budget) => days * budget < AMPLE_QUESTIONS * concepts;

  return { importance, taught, toGain, worth, worthToReview, worthToPlace, appeal, isTimeShort };
})();
