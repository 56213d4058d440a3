// Search as you type, ranked as the command line ranks: exact names, like names, then the text.
"use strict";

(() => {
  const { element } = glossgraph;
  const UNSPACED = /[\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\uf900-\ufaff]+/g;
  const ACCENTS = /(?!(?<=[иу])\u0306|(?<=і)\u0308)[\u0300-\u036f'’‘ʼ`´]/g;
  const fold = (name) => name.normalize("NFKD").toLowerCase().replaceAll("ς", "σ")
    .replace(ACCENTS, "").normalize().replace(/[^\p{L}\p{N}+#*]+/gu, " ").trim() || name.trim();
  // In Chinese, Japanese and Korean, each character with the next stands in for a word.
  const pairs = (run) => Array.from({ length: Math.max(run.length - 1, 1) }, (_, at) => run.slice(at, at + 2));
  const GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega".split(" ");
  const symbolsSpelled = (key) => key.replace(/(?<![Ά-ώ])[α-ω](?![Ά-ώ])/g, (letter) => ` ${GREEK[letter.charCodeAt() - "α".charCodeAt()]} `);
  const wordsOf = (key) => symbolsSpelled(key).replace(UNSPACED, (run) => ` ${pairs(run).join(" ")} `).match(/[\p{L}\p{N}]+/gu) ?? [];
  const starts = (word, stem) => (stem.length > 2 || stem.match(UNSPACED) ? word.startsWith(stem) : word === stem);

  let prepared;
  const prepare = () => prepared ??= glossgraph.catalogue().then(({ terms, search }) => ({
    ...search,
    terms,
    ending: new RegExp(search.ending),
    numbered: new Map(terms.map((term) => [term.number, term])),
    meanSize: terms.reduce((total, term) => total + term.size, 0) / terms.length,
    names: terms.flatMap((term) => [...term.names, term.id].map((text) => {
      const key = fold(text);
      return { term, text, joined: key.replaceAll(" ", ""), words: wordsOf(key) };
    })),
  }));

  function named(index, query, key) {
    const joined = key.replaceAll(" ", "");
    const stems = wordsOf(key).map((word) => word.replace(index.ending, ""));
    const tier = (name) => {
      if (name.text === query) return 0;
      if (name.joined === joined) return 1;
      if (name.joined.startsWith(joined)) return 3;
      return stems.length && stems.every((stem) => name.words.some((word) => starts(word, stem))) ? 4 : -1;
    };
    const matches = index.names.map((name) => [tier(name), name.joined.length, name.term]).filter(([rank]) => rank >= 0);
    const initialsTier = key.length > 2 || query === query.toUpperCase() ? 2 : 5;
    for (const term of index.terms) {
      if (term.initials.includes(joined) && term.initials.split(" ").includes(joined)) matches.push([initialsTier, 0, term]);
    }
    return matches.sort((a, b) => a[0] - b[0] || a[1] - b[1]).map((match) => match[2]);
  }

  // Every place of a word, or of the words that start so, as `field:offset`.
  async function occurrences(index, stem, isWhole = false) {
    if (glossgraph.alone || !stem) return [];
    const words = await glossgraph.load(`search/${stem.codePointAt(0) % index.files}`);
    const matching = Object.keys(words).filter((word) => (isWhole ? word === stem : starts(word, stem)));
    return matching.flatMap((word) => words[word].split(","));
  }

  // The field of each place at which these words stand side by side.
  async function phrase(index, words, isWhole = false) {
    const [first, ...later] = await Promise.all(words.map((word) => occurrences(index, word, isWhole)));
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
      const row = rows[i] = [i];
      for (let j = 1; j <= b.length; j++) {
        row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (a[i - 1] !== b[j - 1]));
        if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
    return rows[a.length][b.length];
  }

  async function mended(index, word) {
    if (word.length < 4 || index.stop.includes(word) || (await occurrences(index, word)).length) return word;
    index.vocabulary ??= new Set(index.names.flatMap((name) => name.words));
    let best = word, fewest = word.length < 7 ? 2 : 3;
    for (const known of index.vocabulary) {
      const count = Math.abs(known.length - word.length) < fewest ? slips(word, known) : fewest;
      if (count < fewest) [best, fewest] = [known, count];
    }
    return best;
  }

  // BM25, with SQLite's constants, over the fields in which each phrase was found.
  function ranked(index, phrases) {
    const scores = new Map();
    for (const fields of phrases) {
      const counts = new Map();
      for (const field of fields) {
        const term = index.numbered.get(Math.floor(field / index.weights.length));
        counts.set(term, (counts.get(term) ?? 0) + index.weights[field % index.weights.length]);
      }
      const rarity = Math.max(Math.log((index.terms.length - counts.size + 0.5) / (counts.size + 0.5)), 1e-6);
      for (const [term, count] of counts) {
        const saturation = count + 1.2 * (0.25 + 0.75 * term.size / index.meanSize);
        scores.set(term, (scores.get(term) ?? 0) + rarity * count / saturation);
      }
    }
    return [...scores].sort((a, b) => b[1] - a[1] || a[0].number - b[0].number).map(([term]) => term);
  }

  // The entries that define these very words; and, if they were typed as one, those that use them.
  async function quoting(index, words, isOneWord) {
    const fields = words.length ? await phrase(index, words, true) : [];
    const defining = fields.filter((field) => field % index.weights.length === index.defines);
    return [...ranked(index, [defining]), ...(isOneWord && words.length > 1 ? ranked(index, [fields]) : [])];
  }

  async function described(index, words) {
    const stems = [...new Set(words)].filter((word) => !index.stop.includes(word)).map((word) => word.replace(index.ending, ""));
    const sideBySide = stems.slice(1).map((stem, at) => [stems[at], stem]);
    const phrases = [...stems.map((stem) => [stem]), ...sideBySide];
    return ranked(index, await Promise.all(phrases.map((each) => phrase(index, each))));
  }

  glossgraph.search = async (typed, limit = 8) => {
    const index = await prepare();
    const query = typed.normalize().trim().slice(0, 300);
    const key = fold(query);
    if (!key) return [];
    let found = named(index, query, key);
    const asked = key.replace(new RegExp(index.asking), "");
    if (!found.length && asked && asked !== key) found = named(index, asked, asked);
    let words = wordsOf(key);
    const isNamed = found.length > 0;
    if (new Set(found).size < limit) found = found.concat(await quoting(index, words, !query.includes(" ")));
    if (!isNamed) {
      const better = await Promise.all(words.map((word) => mended(index, word)));
      if (better.join() !== words.join()) found = found.concat(named(index, query, better.join(" ")));
      words = [...better, ...words];
    }
    if (new Set(found).size < limit) found = found.concat(await described(index, words));
    return [...new Set(found)].slice(0, limit);
  };

  // Makes an input a combobox of search results.
  glossgraph.finder = (input, choose) => {
    const list = element("ul", { className: "results", id: `${input.id}-results`, role: "listbox", "aria-label": "Results", hidden: true });
    input.after(list);
    const attributes = { role: "combobox", autocomplete: "off", "aria-controls": list.id, "aria-expanded": false };
    for (const pair of Object.entries(attributes)) input.setAttribute(...pair);
    let terms = [], active = 0, pending;

    function open(isOpen) {
      list.hidden = !isOpen;
      input.setAttribute("aria-expanded", isOpen);
    }
    function activate(position) {
      active = position;
      [...list.children].forEach((item, each) => item.setAttribute("aria-selected", each === active));
      input.setAttribute("aria-activedescendant", `${list.id}-${active}`);
    }
    function pick(term) {
      input.value = "";
      terms = [];
      open(false);
      choose(term);
    }
    function option(term, position) {
      const definition = element("span");
      glossgraph.details(term).then((details) => { definition.innerHTML = details.definition; });
      const properties = { id: `${list.id}-${position}`, role: "option", onclick: () => pick(term) };
      return element("li", properties, element("strong", {}, term.title), definition);
    }
    async function update() {
      const query = input.value;
      const found = await glossgraph.search(query);
      if (query !== input.value) return;
      terms = found;
      const nothing = element("li", { id: `${list.id}-0`, role: "option", "aria-disabled": true }, "Nothing matches.");
      list.replaceChildren(...(terms.length ? terms.map(option) : [nothing]));
      activate(0);
      open(query.trim() !== "" && document.activeElement === input);
    }

    input.onfocus = input.oninput = () => { pending = update(); };
    if (input.value) input.oninput(); // Typed while the page was still loading.
    input.onblur = () => open(false);
    list.onmousedown = (event) => event.preventDefault(); // Keeps the focus, and so the list.
    input.onkeydown = async (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step && terms.length) {
        event.preventDefault();
        activate((active + step + terms.length) % terms.length);
      } else if (event.key === "Escape") {
        open(false);
      } else if (event.key === "Enter") {
        await pending;
        if (terms.length) pick(terms[active]);
      }
    };
  };
})();
