// The twin of study/memory.py: forgetting, by the published formulas of FSRS 6.
glossgraph.memory = (() => {
  const { DECAY, FACTOR, PARAMETERS: w } = glossgraph.rules.memory;
  const { AGAIN, HARD, GOOD, EASY } = glossgraph.rules.answers;
  const LEAST_STABILITY = 0.001;

  const retention = (stability, days) =>
    stability ? (1 + (FACTOR * Math.max(days, 0)) / stability) ** DECAY : 0;
  const firstDifficulty = (rating) => w[4] - Math.exp(w[5] * (rating - 1)) + 1;
  const bounded = (difficulty) => Math.min(Math.max(difficulty, 1), 10);

  function afterLapse(stability, difficulty, forgotten) {
    const relearned =
      w[11] * difficulty ** -w[12] * ((stability + 1) ** w[13] - 1) * Math.exp(forgotten * w[14]);
    return Math.min(relearned, stability / Math.exp(w[17] * w[18]));
  }

  function afterRecall(stability, difficulty, forgotten, rating) {
    const ease = { [HARD]: w[15], [GOOD]: 1, [EASY]: w[16] }[rating];
    return (
      stability *
      (1 +
        Math.exp(w[8]) *
          (11 - difficulty) *
          stability ** -w[9] *
          Math.expm1(forgotten * w[10]) *
          ease)
    );
  }

  // The stability and difficulty after a day's first review. Both are 0 before any.
  function reviewed(stability, difficulty, days, rating) {
    if (!stability) return [w[rating - 1], bounded(firstDifficulty(rating))];
    const forgotten = 1 - retention(stability, days);
    const next = (rating === AGAIN ? afterLapse : afterRecall)(
      stability,
      difficulty,
      forgotten,
      rating,
    );
    const moved = difficulty - (w[6] * (rating - GOOD) * (10 - difficulty)) / 9;
    return [
      Math.max(next, LEAST_STABILITY),
      bounded(w[7] * firstDifficulty(EASY) + (1 - w[7]) * moved),
    ];
  }

  return { retention, reviewed };
})();
