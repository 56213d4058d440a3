// The twin of source/identity.py: which concept an event is about, after renames and edits.
glossgraph.identity = (() => {
  const { fold, rules } = glossgraph;
  const { SAME_WORDS, SAME_DEFINITION, STATED_LINEAGE, SAME_TITLE, SAME_PATH, SAME_ID } = rules.identity;
  const parts = (trace) => ({ lineage: trace.slice(0, 8), path: trace.slice(8, 16), sketch: trace.slice(16) });
  const lastPart = (id) => id.split("/").at(-1);

  function likeness(sketch, other) {
    const [ours, theirs] = [sketch, other].map((each) => new Set(each.slice(6).match(/..../g)));
    return [...ours].filter((word) => theirs.has(word)).length / Math.max(ours.size, theirs.size, 1);
  }

  function agreement(known, term) {
    const sameNames = SAME_TITLE * (fold(term.names[0]) === fold(known.title)) + SAME_ID * (known.id === term.id);
    if (!known.trace) return sameNames + 2 * SAME_ID * term.formerIds.includes(known.id);
    const [then, now] = [parts(known.trace), parts(term.trace)];
    return sameNames
      + SAME_WORDS * Math.max(likeness(then.sketch, now.sketch) - 0.25, 0) / 0.75
      + SAME_DEFINITION * (now.sketch !== "" && then.sketch === now.sketch)
      + STATED_LINEAGE * (term.formerIds.length > 0 && then.lineage === now.lineage)
      + SAME_PATH * (then.path === now.path);
  }

  function identities(course) {
    const byClue = glossgraph.remembered(() => {
      const pairs = course.terms.flatMap((term) => {
        const ids = [term.id, ...term.formerIds];
        return [...ids.map(lastPart), parts(term.trace).sketch, ...[...term.names, ...ids].map(fold)].map((clue) => ({ clue, term }));
      });
      return glossgraph.grouped(pairs, ({ clue }) => clue);
    });
    const searched = glossgraph.remembered((asText) => {
      const known = JSON.parse(asText);
      const clues = [lastPart(known.id), fold(known.title), fold(known.id), parts(known.trace).sketch].filter(Boolean);
      const candidates = clues.flatMap((clue) => byClue().get(clue) ?? []).map(({ term }) => term);
      return glossgraph.sortedBy(candidates, (term) => -agreement(known, term))[0];
    });

    function owner(id, title, trace = "") {
      const term = course.byId.get(id);
      return term?.trace === trace && term.names[0] === title ? term : searched(JSON.stringify({ id, title, trace }));
    }

    // Whether this very concept is here, and not just something of the same name.
    function recognises(id, title, trace = "") {
      const term = owner(id, title, trace);
      if (term && parts(trace).sketch) return likeness(parts(trace).sketch, parts(term.trace).sketch) > 0.5;
      return Boolean(term) && term.names[0] === title && [term.id, ...term.formerIds].includes(id);
    }

    return { owner, recognises };
  }

  return { identities };
})();
