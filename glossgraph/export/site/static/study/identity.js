// The twin of source/identity.py: which concept an event is about, after renames and edits.
glossgraph.identity = (() => {
  const { fold, rules } = glossgraph;
  const { SAME_WORDS, SAME_DEFINITION, STATED_LINEAGE, SAME_TITLE, SAME_PATH, SAME_ID } =
    rules.identity;
  const { ALIKE_BY_CHANCE, ALIKE_IF_SAME, DIGEST_DIGITS, WHOLE_DIGITS } = rules.identity;
  const parts = (trace) => ({
    lineage: trace.slice(0, DIGEST_DIGITS),
    path: trace.slice(DIGEST_DIGITS, 2 * DIGEST_DIGITS),
    sketch: trace.slice(2 * DIGEST_DIGITS),
  });
  const lastPart = (id) => id.split("/").at(-1);

  function likeness(sketch, other) {
    const [ours, theirs] = [sketch, other].map(
      (each) => new Set(each.slice(WHOLE_DIGITS).match(/..../g)),
    );
    return (
      [...ours].filter((word) => theirs.has(word)).length / Math.max(ours.size, theirs.size, 1)
    );
  }

  function agreement(known, term) {
    let score = 0;
    if (fold(term.names[0]) === fold(known.title)) score += SAME_TITLE;
    if (known.id === term.id) score += SAME_ID;
    if (!known.trace) return term.formerIds.includes(known.id) ? score + 2 * SAME_ID : score;
    const [then, now] = [parts(known.trace), parts(term.trace)];
    const beyondChance = Math.max(likeness(then.sketch, now.sketch) - ALIKE_BY_CHANCE, 0);
    score += (SAME_WORDS * beyondChance) / (1 - ALIKE_BY_CHANCE);
    if (now.sketch && then.sketch === now.sketch) score += SAME_DEFINITION;
    if (term.formerIds.length && then.lineage === now.lineage) score += STATED_LINEAGE;
    if (then.path === now.path) score += SAME_PATH;
    return score;
  }

  function identities(course) {
    const byClue = glossgraph.remembered(() => {
      const pairs = course.terms.flatMap((term) => {
        const ids = [term.id, ...term.formerIds];
        return [
          ...ids.map(lastPart),
          parts(term.trace).sketch,
          ...[...term.names, ...ids].map(fold),
        ].map((clue) => ({ clue, term }));
      });
      return glossgraph.grouped(pairs, ({ clue }) => clue);
    });
    const searched = glossgraph.remembered((asText) => {
      const known = JSON.parse(asText);
      const clues = [
        lastPart(known.id),
        fold(known.title),
        fold(known.id),
        parts(known.trace).sketch,
      ].filter(Boolean);
      const candidates = clues.flatMap((clue) => byClue().get(clue) ?? []).map(({ term }) => term);
      return glossgraph.sortedBy(candidates, (term) => -agreement(known, term))[0];
    });

    function owner(id, title, trace = "") {
      const term = course.byId.get(id);
      return term?.trace === trace && term.names[0] === title
        ? term
        : searched(JSON.stringify({ id, title, trace }));
    }

    // Whether this very concept is here, and not just something of the same name.
    function recognises(id, title, trace = "") {
      const term = owner(id, title, trace);
      if (term && parts(trace).sketch)
        return likeness(parts(trace).sketch, parts(term.trace).sketch) > ALIKE_IF_SAME;
      return Boolean(term) && term.names[0] === title && [term.id, ...term.formerIds].includes(id);
    }

    return { owner, recognises };
  }

  return { identities };
})();
