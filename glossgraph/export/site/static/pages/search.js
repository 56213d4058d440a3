// The twin of index/search.py: exact names, like names, then the text.
(() => {
  const UNSPACED =
    /[\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\uf900-\ufaff]+/g;
  const ACCENTS = /(?!(?<=[иу])\u0306|(?<=і)\u0308)[\u0300-\u036f'’‘ʼ`´]/g;
  const fold = (name) =>
    name
      .normalize("NFKD")
      .toLowerCase()
      .replaceAll("ς", "σ")
      .replaceAll("ß", "ss")
      .replace(ACCENTS, "")
      .normalize()
      .replace(/[^\p{L}\p{N}+#*]+/gu, " ")
      .trim() || name.trim();
  // In Chinese, Japanese and Korean, each character with the next stands in for a word.
  const pairs = (run) =>
    Array.from({ length: Math.max(run.length - 1, 1) }, (_, at) => run.slice(at, at + 2));
  const GREEK = `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron
    pi rho sigma sigma tau upsilon phi chi psi omega`.split(/\s+/);
  const symbolsSpelled = (key) =>
    key.replace(
      /(?<![Ά-ώ])[α-ω](?![Ά-ώ])/g,
      (letter) => ` ${GREEK[letter.charCodeAt() - "α".charCodeAt()]} `,
    );
  const wordsOf = (key) =>
    symbolsSpelled(key)
      .replace(UNSPACED, (run) => ` ${pairs(run).join(" ")} `)
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const starts = (word, stem) =>
    stem.length > 2 || stem.match(UNSPACED) ? word.startsWith(stem) : word === stem;

  const TITLE = 1,
    ALIAS = 3,
    PART = 4,
    ACRONYM = 5; // Places in the list that `namesOf` makes.
  const compare = (one, other) => (one < other ? -1 : Number(one > other));

  function namesOf(term, stop) {
    const spoken = [...term.names, ...term.parts].map(fold);
    const initials = spoken
      .map((key) => key.split(" ").filter((word) => !stop.includes(word)))
      .filter((words) => words.length > 1)
      .map((words) => words.map(([first]) => first).join(""));
    const runTogether = spoken.map((key) => key.replaceAll(" ", ""));
    const ranked = [
      [term.id],
      term.names.slice(0, 1),
      term.formerIds,
      term.names.slice(1),
      [...term.parts, ...runTogether],
      initials,
    ];
    return ranked.flatMap((texts, rank) =>
      texts.map((text) => ({ term, rank, text, key: rank === ACRONYM ? text : fold(text) })),
    );
  }

  const prepare = glossgraph.remembered(async () => {
    const { terms, search } = await glossgraph.catalogue();
    return {
      ...search,
      terms,
      ending: new RegExp(search.ending, "u"),
      numbered: new Map(terms.map((term) => [term.number, term])),
      meanSize: glossgraph.sum(terms, (term) => term.size) / terms.length,
      names: glossgraph.remembered(() => terms.flatMap((term) => namesOf(term, search.stop))),
    };
  });

  // The entries with a name that starts so, the shortest name first.
  function starting(index, key) {
    const longer = index
      .names()
      .filter((name) => name.rank !== ACRONYM && name.key.startsWith(key) && name.key !== key);
    const entries = [...glossgraph.grouped(longer, ({ term }) => term)].map(([term, names]) => ({
      term,
      length: Math.min(...names.map((name) => name.key.length)),
      first: names.map((name) => name.key).sort()[0],
    }));
    return entries
      .sort(
        (a, b) => a.length - b.length || compare(a.first, b.first) || a.term.number - b.term.number,
      )
      .map(({ term }) => term);
  }

  // The entries whose names have all these words.
  async function namedWith(index, stems) {
    if (glossgraph.alone) {
      return index.terms.filter((term) =>
        stems.every((stem) =>
          wordsOf(fold(term.names.join(" "))).some((word) => starts(word, stem)),
        ),
      );
    }
    const found = await Promise.all(stems.map((stem) => phrase(index, [stem])));
    const inNames = found.map((fields) =>
      fields.filter((field) => field % index.weights.length === 0),
    );
    const having = inNames.map((fields) => new Set(fields));
    return ranked(index, inNames).filter((term) =>
      having.every((fields) => fields.has(term.number * index.weights.length)),
    );
  }

  async function named(index, query, key) {
    const keys = [...new Set([key, key.replaceAll(" ", "")])];
    // Each of these outweighs all that follow it.
    function distance(name) {
      let total = 0;
      if (name.rank >= PART) total += 100;
      if (name.term.id !== query.toLowerCase()) total += 40;
      if (name.text !== query) total += 20;
      if (name.text.toLowerCase() !== query.toLowerCase()) total += 10;
      return total + name.rank;
    }
    const exact = glossgraph.sortedBy(
      index.names().filter((name) => keys.includes(name.key)),
      distance,
    );
    const [whole, initials] = [false, true].map((wanted) =>
      exact.filter(({ rank }) => (rank === ACRONYM) === wanted).map(({ term }) => term),
    );
    initials.sort((a, b) => a.number - b.number);
    // Two letters are more often the start of a word than the initials of two.
    const areInitials =
      key.length > 2 || (query === query.toUpperCase() && query !== query.toLowerCase());
    const stems = wordsOf(key).map((word) => word.replace(index.ending, ""));
    return [
      whole,
      areInitials ? initials : [],
      ...keys.map((each) => starting(index, each)),
      await namedWith(index, stems),
      initials,
    ].flat();
  }

  // Every place of a word, or of the words that start so, as `field:offset`.
  async function occurrences(index, stem, isWhole = false) {
    if (glossgraph.alone || !stem) return [];
    const words = await glossgraph.load(`search/${stem.codePointAt(0) % index.files}`);
    const matching = isWhole
      ? [stem].filter((word) => Object.hasOwn(words, word))
      : Object.keys(words).filter((word) => starts(word, stem));
    return matching.flatMap((word) => words[word].split(","));
  }

  // The field of each place at which these words stand side by side.
  async function phrase(index, words, isWhole = false) {
    const [first = [], ...later] = await Promise.all(
      words.map((word) => occurrences(index, word, isWhole)),
    );
    const following = later.map((places) => new Set(places));
    const isFollowed = (place) => {
      const [field, offset] = place.split(":");
      return following.every((places, step) => places.has(`${field}:${Number(offset) + step + 1}`));
    };
    return (later.length ? first.filter(isFollowed) : first).map((place) => parseInt(place));
  }

  // Edits between two words, a swap of neighbours counting as one.
  function slips(a, b) {
    const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
    for (let i = 1; i <= a.length; i++) {
      const row = (rows[i] = [i]);
      for (let j = 1; j <= b.length; j++) {
        row[j] = Math.min(
          rows[i - 1][j] + 1,
          row[j - 1] + 1,
          rows[i - 1][j - 1] + (a[i - 1] !== b[j - 1]),
        );
        if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
          row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
    return rows[a.length][b.length];
  }

  async function mended(index, word) {
    const isKnown = glossgraph.alone
      ? index.stop.includes(word)
      : (await occurrences(index, word)).length;
    if (word.length < 4 || isKnown) return word;
    index.vocabulary ??= new Set(
      index
        .names()
        .filter(({ rank }) => rank === TITLE || rank === ALIAS)
        .flatMap((name) => name.key.split(" ")),
    );
    let best = word,
      fewest = word.length < 7 ? 2 : 3;
    for (const known of index.vocabulary) {
      const count = Math.abs(known.length - word.length) < fewest ? slips(word, known) : fewest;
      if (count < fewest) [best, fewest] = [known, count];
    }
    return best;
  }

  const K1 = 1.2,
    B = 0.75;

  // BM25, with SQLite's constants, over the fields in which each phrase was found.
  function ranked(index, phrases) {
    const scores = new Map();
    for (const fields of phrases) {
      const counts = new Map();
      for (const field of fields) {
        const term = index.numbered.get(Math.floor(field / index.weights.length));
        counts.set(term, (counts.get(term) ?? 0) + index.weights[field % index.weights.length]);
      }
      const rarity = Math.max(
        Math.log((index.terms.length - counts.size + 0.5) / (counts.size + 0.5)),
        1e-6,
      );
      for (const [term, count] of counts) {
        const saturation = count + K1 * (1 - B + (B * term.size) / index.meanSize);
        scores.set(term, (scores.get(term) ?? 0) + (rarity * count) / saturation);
      }
    }
    const bestFirst = (one, other) =>
      scores.get(other) - scores.get(one) || one.number - other.number;
    return [...scores.keys()].sort(bestFirst);
  }

  // The entries that define these very words; and, if they were typed as one, those that use them.
  async function quoting(index, words, isOneWord) {
    const fields = words.length ? await phrase(index, words, true) : [];
    const defining = fields.filter((field) => field % index.weights.length === index.defines);
    return [
      ...ranked(index, [defining]),
      ...(isOneWord && words.length > 1 ? ranked(index, [fields]) : []),
    ];
  }

  async function described(index, words) {
    const stems = [...new Set(words)]
      .filter((word) => !index.stop.includes(word))
      .map((word) => word.replace(index.ending, ""));
    const sideBySide = stems.slice(1).map((stem, at) => [stems[at], stem]);
    const phrases = [...stems.map((stem) => [stem]), ...sideBySide];
    return ranked(index, await Promise.all(phrases.map((each) => phrase(index, each))));
  }

  glossgraph.search = async (typed, limit = 8) => {
    const index = await prepare();
    const query = typed.normalize().trim().slice(0, 300);
    const key = fold(query);
    if (!key) return [];
    let found = await named(index, query, key);
    const asked = key.replace(new RegExp(index.asking), "");
    if (!found.length && asked && asked !== key) found = await named(index, asked, asked);
    let words = wordsOf(key);
    const isNamed = found.length > 0;
    if (new Set(found).size < limit)
      found = found.concat(await quoting(index, words, !query.includes(" ")));
    if (!isNamed) {
      const better = await Promise.all(words.map((word) => mended(index, word)));
      if (better.join() !== words.join())
        found = found.concat(await named(index, query, better.join(" ")));
      words = [...better, ...words];
    }
    if (new Set(found).size < limit) found = found.concat(await described(index, words));
    return [...new Set(found)].slice(0, limit);
  };

  const hasWord = async (word) => {
    const index = await prepare();
    const found = await Promise.all(
      [word, `${word}s`].map((each) => phrase(index, wordsOf(each), true)),
    );
    return found.flat().length > 0;
  };

  glossgraph.search.index = prepare;
  Object.assign(glossgraph, { fold, slips, hasWord });
})();
