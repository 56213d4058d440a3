// The twin of study/plan.py: what score to expect on exam day, if the plan is followed until then.
glossgraph.plan = (() => {
  const { taught, toGain } = glossgraph.choosing;
  const { LONGEST_DAYS, WORTH_A_QUESTION, ASKED_IN_VAIN } = glossgraph.rules.plan;
  const cost = (belief) => (belief.stability ? 1 - belief.knew * (1 - ASKED_IN_VAIN) : 1);
  const value = (belief, day, examDay) => toGain(belief, day, examDay) / cost(belief);

  // `allBudgets` has the questions for each day up to the exam's eve. Gives the score.
  function project(beliefs, pace, allBudgets, examDay) {
    const budgets = allBudgets.slice(-LONGEST_DAYS),
      firstDay = examDay - budgets.length;
    const queue = beliefs.map((belief, index) => ({
      belief,
      index,
      value: value(belief, firstDay, examDay),
    }));
    budgets.forEach((budget, passed) => {
      let spent = 0;
      for (const item of queue.sort(
        (one, other) => other.value - one.value || one.index - other.index,
      )) {
        if (spent >= budget || item.value <= WORTH_A_QUESTION) break;
        spent += cost(item.belief);
        item.belief = taught(item.belief, firstDay + passed, pace);
        item.value = value(item.belief, firstDay + passed + 1, examDay);
      }
    });
    return (
      glossgraph.sum(queue, ({ belief }) => glossgraph.estimate.chance(belief, examDay)) /
      Math.max(queue.length, 1)
    );
  }

  return { project };
})();
