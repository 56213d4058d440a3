// The twin of study/records.py: what the events on one concept add up to.
glossgraph.records = (() => {
  const { rules } = glossgraph;
  const { inOrder, settled } = glossgraph.events;
  const { retention, reviewed } = glossgraph.memory;
  const {
    IF_KNOWN,
    IF_UNKNOWN,
    BEST_LEARNED,
    PACES,
    TAUGHT_BY_NAMING,
    TAUGHT_BY_WORK,
    SAME_DAY_TEACHES,
    LEFT_BY_A_MISS,
    SELF_RATED_COUNTS,
    NAMING_COUNTS,
    SAME_DAY_COUNTS,
    SUREST,
    JUST_SEEN_SECONDS,
    REWORDED,
    WRITTEN,
    AGAIN,
    STAR,
    SKIP,
    CLEAR,
    NOTE,
    FLAG,
    ACCEPT,
    OFF,
  } = rules.records;
  const { KINDS } = rules.kinds;

  const newRecord = () => ({
    evidence: PACES.map(() => 0),
    learned: PACES.map(() => 0),
    stability: 0,
    difficulty: 0,
    day: 0,
    answers: 0,
    counted: 0,
    isMissed: false,
    asked: new Map(),
    isStarred: false,
    isSkipped: false,
    note: "",
    flagged: [],
    accepted: [],
  });
  const chanceIfUnknown = (learned) => IF_UNKNOWN + (BEST_LEARNED - IF_UNKNOWN) * learned;

  function likelihood(chance, answer) {
    const options = answer.options ?? KINDS[answer.kind]?.usual_options;
    const ofRight = options ? chance + (1 - chance) / options : chance;
    return answer.rating === AGAIN ? 1 - ofRight : ofRight;
  }

  function weightOf(answer, onlyNames, isSameDay) {
    const weight = isSameDay ? SAME_DAY_COUNTS : 1;
    if (onlyNames) return weight * NAMING_COUNTS;
    return answer.options || KINDS[answer.kind]?.runs_code ? weight : weight * SELF_RATED_COUNTS;
  }

  // These two change the record in place, which is quicker on a phone.
  function afterAnswer(record, answer, isRepeat) {
    const day = Math.max(answer.day, record.day),
      isRight = answer.rating !== AGAIN;
    const isSameDay = record.answers > 0 && day === record.day;
    const onlyNames = KINDS[answer.kind]?.only_names,
      question = `${answer.kind} ${answer.card}`;
    const isNews = !isRepeat || !(isRight || record.isMissed);
    const weight = isNews ? weightOf(answer, onlyNames, isSameDay) : 0;
    const taught =
      (onlyNames ? TAUGHT_BY_NAMING : TAUGHT_BY_WORK) * (isSameDay ? SAME_DAY_TEACHES : 1);
    const kept = retention(record.stability, day - record.day);
    PACES.forEach((pace, index) => {
      let held = record.learned[index] * kept;
      const fit = likelihood(IF_KNOWN, answer) / likelihood(chanceIfUnknown(held), answer);
      record.evidence[index] = Math.min(record.evidence[index] + weight * Math.log(fit), SUREST);
      held *= isRight ? 1 : LEFT_BY_A_MISS;
      record.learned[index] = held + (isRepeat ? 0 : pace * taught * (1 - held));
    });
    if (!isSameDay)
      [record.stability, record.difficulty] = reviewed(
        record.stability,
        record.difficulty,
        day - record.day,
        answer.rating,
      );
    const wasRight = isRepeat && isRight ? Boolean(record.asked.get(question)?.wasRight) : isRight;
    record.asked.set(question, { day, wasRight });
    record.day = day;
    record.answers++;
    record.counted += weight > 0;
    if (weight) record.isMissed = !isRight;
  }

  function afterMark(record, { rating, overrules, kind, answer, card }) {
    if (rating || overrules) return;
    if (kind === STAR || kind === SKIP) {
      Object.assign(record, {
        isStarred: kind === STAR && answer !== OFF,
        isSkipped: kind === SKIP && answer !== OFF,
      });
    }
    if (kind === CLEAR)
      Object.assign(record, { isStarred: false, isSkipped: false, flagged: [], accepted: [] });
    if (kind === NOTE) record.note = answer;
    if (kind === FLAG) record.flagged.push(`${answer} ${card}`);
    if (kind === ACCEPT) record.accepted.push(answer);
  }

  const isJustAfter = (earlier, answer) =>
    Boolean(earlier) &&
    (earlier.day === answer.day || answer.time - earlier.time < 1000 * JUST_SEEN_SECONDS);

  // As rapidfuzz's: the percentage of both texts that their longest common subsequence covers.
  function ratio(one, other) {
    let above = new Uint16Array(other.length + 1),
      row = above.slice();
    for (const letter of one) {
      for (let at = 0; at < other.length; at++)
        row[at + 1] = letter === other[at] ? above[at] + 1 : Math.max(above[at + 1], row[at]);
      [above, row] = [row, above];
    }
    return (200 * above[other.length]) / (one.length + other.length);
  }

  function currentWording(card, written) {
    if (!card.startsWith(WRITTEN) || written.includes(card)) return card;
    const [nearest] = glossgraph.sortedBy(written, (each) => -ratio(card, each));
    return nearest && ratio(card, nearest) >= REWORDED ? nearest : card;
  }

  function recordOf(logged, written) {
    const events = inOrder(logged).map((event) => {
      const card = currentWording(event.card, written);
      return card === event.card ? event : { ...event, card };
    });
    const record = newRecord(),
      lastShown = new Map();
    for (const answer of settled(events)) {
      afterAnswer(record, answer, isJustAfter(lastShown.get(answer.card), answer));
      lastShown.set(answer.card, answer);
    }
    for (const event of events) afterMark(record, event);
    return record;
  }

  return { NO_RECORD: newRecord(), recordOf, chanceIfUnknown };
})();
