// The twin of study/estimate.py: for each concept, the chance of answering an unseen question on
// it.
glossgraph.estimate = (() => {
  const { rules, sum, grouped } = glossgraph;
  const { retention } = glossgraph.memory;
  const { chanceIfUnknown } = glossgraph.records;
  const { IF_KNOWN, IF_UNKNOWN, PACES, LEAST_STUCK, STUCK_BELOW } = rules.estimate;
  const { LEVELS, SHARES, NEAR, USUAL_LEVEL, STUDENTS_SPREAD } = rules.estimate;
  const { PREREQUISITES_COUNT, SKIPPING_COUNTS, OLD_KNOWLEDGE_LASTS } = rules.estimate;
  const { HEDGE, HEDGE_HALVES_AT } = rules.estimate;
  const { DOUBT_LEFT_IF_ASKED, LEARNING_ERROR, DEVIATIONS_FOR_90_PERCENT } = rules.estimate;

  const belief = (knew, learned = 0, stability = 0, day = 0) => ({ knew, learned, stability, day });
  const left = (believed, day) =>
    believed.learned * retention(believed.stability, day - believed.day);

  function chance(believed, day) {
    if (!believed.stability) return IF_UNKNOWN + believed.knew * (IF_KNOWN - IF_UNKNOWN);
    const ifKnown =
      IF_KNOWN * retention(OLD_KNOWLEDGE_LASTS + believed.stability, day - believed.day);
    const ifUnknown = chanceIfUnknown(left(believed, day));
    return believed.knew * Math.max(ifKnown, ifUnknown) + (1 - believed.knew) * ifUnknown;
  }

  const mean = (values, weights) => sum(values, (value, index) => value * weights[index]);
  const mapped = (map, change) =>
    new Map([...map].map(([key, value]) => [key, change(value, key)]));

  function normalized(weights) {
    const total = sum(weights);
    return weights.map((weight) => weight / total);
  }

  function fromLogs(logs) {
    const highest = Math.max(...logs);
    return normalized(logs.map((each) => Math.exp(each - highest)));
  }

  function weighPaces(records) {
    const firstKnown = records.filter((record) => record.evidence.at(-1) > 0).length;
    const shareKnown = (firstKnown + 1) / (records.length + 2);
    const stuck = Math.max(LEAST_STUCK, 1 - shareKnown / STUCK_BELOW);
    const priors = [stuck, (1 - stuck) / 2, (1 - stuck) / 2];
    const repeated = records.filter((record) => record.counted > 1);

    function logFit(record, pace) {
      const ifUnknown = Math.exp(-Math.max(record.evidence[pace], -300)); // Or it would overflow.
      return Math.log(shareKnown + (1 - shareKnown) * ifUnknown);
    }

    return fromLogs(
      priors.map((prior, pace) => Math.log(prior) + sum(repeated, (each) => logFit(each, pace))),
    );
  }

  const evidenceRatio = (record, paceWeights) =>
    Math.exp(Math.max(mean(record.evidence, paceWeights), -30));

  function fitOfLevels(ratios) {
    const logs = SHARES.map((share) => sum(ratios, (ratio) => Math.log(share * ratio + 1 - share)));
    return fromLogs(logs).map((each) => Math.max(each, 1e-200));
  }

  function topicLevels(ratios) {
    const fits = mapped(ratios, fitOfLevels);
    const seenFromStudent = mapped(fits, (fit) => NEAR.map((near) => mean(fit, near)));
    const student = LEVELS.map((level, index) => {
      const logPrior = -(((level - USUAL_LEVEL) / STUDENTS_SPREAD) ** 2) / 2;
      return logPrior + sum([...seenFromStudent.values()], (fit) => Math.log(fit[index]));
    });
    return mapped(fits, (fit, topic) => {
      const own = seenFromStudent.get(topic);
      const others = fromLogs(student.map((total, index) => total - Math.log(own[index])));
      const column = (level) => NEAR.map((near) => near[level]);
      return normalized(fit.map((each, level) => each * mean(column(level), others)));
    });
  }

  function beliefIn(prior, record, ratio, paceWeights) {
    if (!record) return belief(prior / (1 + prior));
    const odds = prior * (ratio * (record.isSkipped ? Math.exp(SKIPPING_COUNTS) : 1));
    return belief(
      odds / (1 + odds),
      mean(record.learned, paceWeights),
      record.stability,
      record.day,
    );
  }

  // Each of the concepts must come after its prerequisites.
  function estimate(concepts, records) {
    const answered = concepts
      .filter(({ id }) => records.get(id)?.counted)
      .map(({ id }) => [id, records.get(id)]);
    const paceWeights = weighPaces(answered.map(([, record]) => record));
    const ratios = mapped(answered, (record) => evidenceRatio(record, paceWeights));
    const byTopic = grouped(concepts, ({ subject }) => subject);
    const levels = topicLevels(
      mapped(byTopic, (members) => members.flatMap(({ id }) => ratios.get(id) ?? [])),
    );
    const shares = mapped(levels, (weights) => mean(SHARES, weights));

    const beliefs = new Map(),
      surprises = new Map();
    for (const { id, subject, requires } of concepts) {
      const expected = shares.get(subject);
      const surprise =
        sum(requires, (needed) => surprises.get(needed) ?? 0) / (requires.length || 1);
      const odds = (expected / (1 - expected)) * Math.exp(PREREQUISITES_COUNT * surprise);
      beliefs.set(id, beliefIn(odds, records.get(id), ratios.get(id) ?? 1, paceWeights));
      surprises.set(id, beliefs.get(id).knew - expected);
    }
    const latestDay = [...beliefs.values()].reduce((latest, { day }) => Math.max(latest, day), 0);
    const usual = mapped(
      byTopic,
      (members) => sum(members, ({ id }) => chance(beliefs.get(id), latestDay)) / members.length,
    );
    const answers = sum(answered, ([, record]) => record.counted);
    const hedge = (HEDGE * HEDGE_HALVES_AT) / (HEDGE_HALVES_AT + answers);
    const doubts = mapped(levels, (weights, topic) => {
      const squares = SHARES.map((share) => (share - shares.get(topic)) ** 2);
      return mean(squares, weights);
    });
    return {
      beliefs,
      answers,
      doubts,
      pace: mean(PACES, paceWeights),
      chance: ({ id, subject }, day) =>
        (1 - hedge) * chance(beliefs.get(id), day) + hedge * usual.get(subject),
    };
  }

  function margin(found, terms) {
    const unsettled = new Map();
    let variance = 0,
      taught = 0;
    for (const { id, subject } of terms) {
      const { knew, learned, stability } = found.beliefs.get(id);
      const atStake = (IF_KNOWN - IF_UNKNOWN) * (1 - learned);
      variance += knew * (1 - knew) * atStake ** 2;
      taught += learned * (1 - knew);
      const doubtLeft = stability ? DOUBT_LEFT_IF_ASKED : 1;
      unsettled.set(subject, (unsettled.get(subject) ?? 0) + atStake * doubtLeft);
    }
    const shifts = [...unsettled].map(
      ([topic, stake]) => Math.sqrt(found.doubts.get(topic)) * stake,
    );
    const together = 1 / (1 + found.answers / Math.max(found.doubts.size, 1));
    variance += together * sum(shifts) ** 2 + (1 - together) * sum(shifts, (each) => each ** 2);
    variance += (LEARNING_ERROR * taught) ** 2;
    return (DEVIATIONS_FOR_90_PERCENT * Math.sqrt(variance)) / Math.max(terms.length, 1);
  }

  return { belief, left, chance, estimate, margin };
})();
