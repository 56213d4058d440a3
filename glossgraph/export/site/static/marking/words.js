// The twin of source/words.py: English words that count as the same.
glossgraph.words = (() => {
  const { fold, rules } = glossgraph;
  const { SPELLINGS, MAY_BE_BRITISH, PLURALS, COUNTS, ROMAN, GREEK } = rules.words;
  const lookUp = (table, word) => (Object.hasOwn(table, word) ? table[word] : word);

  function saidWords(name) {
    const [first, ...rest] = fold(name.replaceAll("&", " and ")).split(/\s+/);
    const words = rest.length && ["a", "an", "the"].includes(first) ? [] : [first];
    words.push(...rest.filter((each) => each !== "the").map((each) => lookUp(ROMAN, each)));
    return words.map((each) => lookUp(COUNTS, each));
  }

  const headword = glossgraph.remembered((typed) => {
    let word = typed;
    if (Object.hasOwn(GREEK, word)) return GREEK[word];
    if (word.search(MAY_BE_BRITISH) >= 0) {
      for (const [pattern, american] of SPELLINGS) word = word.replace(pattern, american);
    }
    const plural =
      /(?:s|a|i|ae)$/.test(word) && PLURALS.find(([pattern]) => word.search(pattern) >= 0);
    return plural ? word.replace(...plural) : word;
  });

  return { saidWords, headword };
})();
