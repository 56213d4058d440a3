// The twin of quiz/grading.py: is a typed name right?
glossgraph.grading = (() => {
  const { fold, slips, rules, grouped } = glossgraph;
  const { saidWords, headword } = glossgraph.words;
  const { FILLERS, STOP_WORDS, MOST_EDITS, SHORT_WORD, MIDDLING_WORD, LONG_WORD, SYLLABLE } =
    rules.grading;

  const grade = (correct, named = null, isNear = false) => ({ correct, named, isNear });
  const wordsIn = (name) => saidWords(name).map(headword);
  const contentWords = (name) => wordsIn(name).filter((word) => !STOP_WORDS.includes(word));
  const loose = (name) => headword(wordsIn(name).join(""));
  const isWithin = (words, others) => [...words].every((word) => others.includes(word));
  const leastBy = (items, key) =>
    items.reduce((best, item) => (key(item) < key(best) ? item : best));

  function looseness(answer, name) {
    const [given, meant] =
      answer.length > 2 ? [answer.toLowerCase(), name.toLowerCase()] : [answer, name];
    return (given !== meant) + (fold(given) !== fold(meant));
  }

  function sharedStart(one, other) {
    let length = 0;
    while (length < one.length && one[length] === other[length]) length++;
    return length;
  }

  function isMisspelt(typed, meant) {
    const swapped = (typed[1] ?? "") + typed[0];
    const startsAlike = typed[0] === meant[0] || swapped === meant.slice(0, 2);
    if (meant.length < SHORT_WORD || !startsAlike) return false;
    const mayLoseItsEnd = meant.length >= MIDDLING_WORD && meant.length <= typed.length + 1;
    if (meant.startsWith(typed) && !mayLoseItsEnd) return false;
    if (meant.length === SHORT_WORD) {
      return [...typed].sort().join() === [...meant].sort().join() && slips(typed, meant) === 1;
    }
    const sharedEnd = sharedStart([...typed].reverse(), [...meant].reverse());
    const changed = meant.length - sharedStart(typed, meant) - sharedEnd;
    const allowed = meant.length >= LONG_WORD && changed > SYLLABLE ? 2 : 1;
    return slips(typed, meant) <= allowed;
  }

  const lacksALetter = (typed, meant) =>
    typed.length === meant.length - 1 &&
    meant.length >= SHORT_WORD &&
    typed[0] === meant[0] &&
    slips(typed, meant) === 1;

  // `names` has each name with its entry's id. `isWord` says whether the glossary's text has a
  // word.
  function nameGrader(names, isWord) {
    const owners = grouped(names, ([name]) => loose(name));
    const spelled = [...owners.values()]
      .flat()
      .map(([name, id]) => ({ id, words: contentWords(name) }));
    const namesOf = grouped(
      spelled.filter(({ words }) => words.length),
      ({ id }) => id,
    );
    const wordsOf = (id) => (namesOf.get(id) ?? []).map(({ words }) => words);
    const users = new Map();
    for (const { id, words } of spelled) {
      for (const word of words) users.set(word, (users.get(word) ?? new Set()).add(id));
    }

    function isSlip(answer, name, distance) {
      let [typed, meant] = [wordsIn(answer), wordsIn(name)];
      const figures = (words) => words.join("").replace(/[^\p{Nd}+#*]/gu, "");
      if (figures(typed) !== figures(meant)) return false;
      if (typed.length !== meant.length) {
        const isFragment = isWithin(typed, meant) !== isWithin(meant, typed);
        if (distance > 1 || isFragment) return false;
        [typed, meant] = [[typed.join("")], [meant.join("")]];
      }
      const isNear = (word, right) =>
        isMisspelt(word, right) || (meant.length > 1 && lacksALetter(word, right));
      return typed.every(
        (word, at) => word === meant[at] || (isNear(word, meant[at]) && !isWord(word)),
      );
    }

    function asMeant(word, ownWords) {
      if (ownWords.includes(word) || users.has(word) || isWord(word)) return word;
      return (
        ownWords.filter((each) => isMisspelt(word, each) || lacksALetter(word, each)).sort()[0] ??
        word
      );
    }

    function gradeInPart(entryId, answer) {
      const ownWords = wordsOf(entryId).flat();
      const typed = [
        ...new Set(contentWords(answer).map((word) => asMeant(word, ownWords))),
      ].filter((word) => ownWords.includes(word) || !FILLERS.includes(word));
      if (!typed.length) return grade(false);
      const hasRival = [...(users.get(typed[0]) ?? [])].some(
        (id) => id !== entryId && wordsOf(id).some((name) => isWithin(typed, name)),
      );
      for (const name of wordsOf(entryId)) {
        const telling = leastBy(name, (word) => users.get(word).size);
        const isWhole = isWithin(typed, name) && isWithin(name, typed);
        const isTelling =
          typed.includes(telling) && telling.length > 2 && isWithin(typed, name) && !isWhole;
        if ((isWhole && contentWords(answer).length > name.length) || (isTelling && !hasRival))
          return grade(true);
      }
      const sharesMost = (name) =>
        typed.filter((word) => name.includes(word)).length >= typed.length / 2;
      return grade(false, null, wordsOf(entryId).some(sharesMost));
    }

    function slippedFrom(answer, key) {
      return [...owners]
        .filter(([other]) => Math.abs(other.length - key.length) <= MOST_EDITS)
        .map(([other, owning]) => ({ distance: slips(key, other), owning }))
        .filter(
          ({ distance, owning }) =>
            distance <= MOST_EDITS &&
            isSlip(answer, leastBy(owning, ([name]) => -wordsIn(name).length)[0], distance),
        )
        .flatMap(({ distance, owning }) => owning.map(([, id]) => ({ rank: distance, id })));
    }

    return function gradeName(entryId, typed) {
      const answer = typed.trim().normalize(),
        key = loose(answer);
      if (!key) return grade(false);
      const halves = !owners.has(key) && answer.match(/^([^(]+)\(([^()]+)\)$/)?.slice(1);
      if (halves && halves.every((each) => gradeName(entryId, each).correct)) return grade(true);
      const ranked =
        owners.get(key)?.map(([name, id]) => ({ rank: looseness(answer, name), id })) ??
        slippedFrom(answer, key);
      const least = Math.min(...ranked.map(({ rank }) => rank));
      const best = ranked.filter(({ rank }) => rank === least).map(({ id }) => id);
      if (best.includes(entryId) && (owners.has(key) || new Set(best).size === 1))
        return grade(true);
      return best.length
        ? grade(false, best.find((id) => id !== entryId) ?? null)
        : gradeInPart(entryId, answer);
    };
  }

  // All that grading this answer may ask `isWord` about.
  function wordsToLookUp(answer) {
    const parts = [answer, ...answer.split(/[()]/)].map(wordsIn);
    return [...new Set(parts.flatMap((words) => [...words, words.join("")]))].filter(Boolean);
  }

  return { grade, loose, nameGrader, wordsToLookUp };
})();
