// The twin of study/stats.py: what the history says about a student's progress.
glossgraph.stats = (() => {
  const { rules, sum, sortedBy, grouped } = glossgraph;
  const { AGAIN, KNOWN, ENOUGH_ANSWERS, CHARTED_DAYS, MOST_LISTED } = rules.stats;

  const readiness = (found, terms, day) => ({
    value: sum(terms, (term) => found.chance(term, day)) / Math.max(terms.length, 1),
    margin: glossgraph.estimate.margin(found, terms),
    isMeasured: found.answers >= ENOUGH_ANSWERS,
  });

  // The commonest first.
  function confusions(course, journal, answers) {
    const pairs = answers
      .filter((each) => each.confused_with && each.rating === AGAIN)
      .map((each) =>
        [
          journal.ownerOf(each)?.id,
          course.identities.owner(each.confused_with, each.answer)?.id,
        ].sort(),
      )
      .filter(([first, second]) => second && first !== second);
    const counted = [...grouped(pairs, (pair) => pair.join("\n")).values()].map((same) => ({
      pair: same[0],
      times: same.length,
    }));
    return sortedBy(counted, ({ times }) => -times);
  }

  // Only the first answer to each question on a day: the rest repeat what was just shown.
  function days(answers, today) {
    const recent = answers.filter(({ day }) => day > today - CHARTED_DAYS);
    const firsts = [
      ...grouped(recent, (each) => [each.day, each.entry_id, each.card].join("\n")).values(),
    ].map(([first]) => first);
    return [...grouped(firsts, ({ day }) => day)].map(([day, its]) => ({
      day,
      right: sum(its, ({ rating }) => rating !== AGAIN),
      answers: its.length,
    }));
  }

  // Readiness is over the scope, for the study day `horizon`.
  function gather(course, journal, scope, horizon) {
    const found = journal.estimate(),
      records = journal.records(),
      today = journal.today();
    const answers = glossgraph.events.settled(journal.events());
    const isSeen = ({ id }) => records.get(id)?.answers > 0;
    const unsure = scope.filter((term) => isSeen(term) && found.chance(term, today) < KNOWN);
    return {
      reviews: answers.length,
      readiness: readiness(found, scope, horizon),
      topics: [...grouped(scope, ({ topic }) => topic)].map(([topic, terms]) => ({
        topic,
        ...readiness(found, terms, horizon),
        seen: terms.filter(isSeen).length,
        entries: terms.length,
      })),
      weakest: sortedBy(unsure, (term) => found.chance(term, today)).slice(0, MOST_LISTED),
      confusions: confusions(course, journal, answers).slice(0, MOST_LISTED),
      days: days(answers, today),
    };
  }

  return { readiness, confusions, gather };
})();
