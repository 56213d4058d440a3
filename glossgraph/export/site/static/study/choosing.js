// The twin of study/choosing.py: which concept to ask about next, and with which of its questions.
glossgraph.choosing = (() => {
  const { rules, sum } = glossgraph;
  const { belief, left, chance } = glossgraph.estimate;
  const { KINDS } = rules.kinds;
  const {
    WEAK, SAME_DAY_TEACHES, TAUGHT_BY_WORK, STARRED_MATTERS, INCIDENTAL_MATTERS, DEPENDANTS_MATTER, FINDING_OUT,
    FIRST_STABILITY, GROWTH, DAYS_AHEAD, MOST_OF_A_KIND, OPEN_ADDS, APPEAL_OF_A_PAIR,
  } = rules.choosing;

  function importance(dependants, isStarred, isIncidental) {
    const weight = 1 + DEPENDANTS_MATTER * Math.log2(1 + dependants);
    return weight * (isStarred ? STARRED_MATTERS : isIncidental ? INCIDENTAL_MATTERS : 1);
  }

  function taught(believed, day, pace = 1) {
    const held = left(believed, day);
    return belief(believed.knew, held + pace * TAUGHT_BY_WORK * (1 - held), Math.max(believed.stability * GROWTH, FIRST_STABILITY), day);
  }

  function toGain(believed, today, targetDay) {
    if (!believed.stability) return 1 - believed.knew;
    const gain = left(taught(believed, today), targetDay) - left(believed, targetDay);
    return (1 - believed.knew) * gain / left(taught(belief(0), today), targetDay);
  }

  function worth(believed, today, targetDay) {
    const unclear = believed.knew * (1 - believed.knew) * (1 - believed.learned);
    const isFresh = believed.stability && believed.day >= today;
    return (toGain(believed, today, targetDay) + FINDING_OUT * unclear) * (isFresh ? SAME_DAY_TEACHES : 1);
  }

  function worthToReview(believed, today) {
    const value = worth(believed, today, today + DAYS_AHEAD);
    if (!believed.stability) return value;
    const faded = chance(believed, believed.day) - chance(believed, today);
    return value + 3 * faded + 0.3 * (chance(believed, today) < WEAK && believed.day < today);
  }

  const worthToPlace = ({ knew }, dependants, shareOfTopicAsked) => (
    (0.1 + knew * (1 - knew)) * (1 + 0.1 * Math.log2(1 + dependants)) / (0.02 + shareOfTopicAsked)
  );

  function appealOfNaming(record) {
    const harder = [...record.asked].filter(([name]) => !KINDS[name.split(" ", 1)]?.only_names);
    if (harder.some(([, { wasRight }]) => wasRight)) return -1;
    return harder.length ? 0.75 : 0.5;
  }

  function appeal({ kind, card, isOpen }, record, today, kindsToday) {
    const last = record.asked.get(`${kind} ${card}`);
    let score = KINDS[kind].usual_options ? APPEAL_OF_A_PAIR : 1 + OPEN_ADDS * isOpen;
    if (KINDS[kind].only_names) score = appealOfNaming(record);
    if (last) score -= KINDS[kind].runs_code ? 0.1 : last.wasRight ? 0.5 : 0.25;
    const wasShownToday = [...record.asked].some(([name, { day }]) => name.slice(name.indexOf(" ") + 1) === card && day >= today);
    if (wasShownToday) score -= 1.5;
    const ofKind = kindsToday[kind] ?? 0;
    const share = (ofKind + 1) / (sum(Object.values(kindsToday)) + 2);
    return score - share - (ofKind && share > MOST_OF_A_KIND ? 2 : 0);
  }

  const isTimeShort = (concepts, days, budget) => days * budget < 6 * concepts;

  return { importance, taught, toGain, worth, worthToReview, worthToPlace, appeal, isTimeShort };
})();
