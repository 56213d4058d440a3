// A student's answers, kept in the browser as the events that `history merge` reads.
"use strict";

glossgraph.progress = (course) => {
  const key = `glossgraph-history ${course.id || course.title}`;
  // Answers that the browser would not store last as long as the page.
  const unstored = [];
  // Read afresh each time, since another tab may have added to it.
  const lines = () => [...(glossgraph.storage.read(key) ?? "").split("\n").filter(Boolean), ...unstored];

  function uuid() {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    bytes[6] = bytes[6] & 0x0f | 0x40;
    bytes[8] = bytes[8] & 0x3f | 0x80;
    const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return digits.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  }

  return {
    count: () => lines().length,
    isStored: () => !unstored.length,

    record(term, question, answer, rating, confusedWith) {
      const now = new Date();
      unstored.push(JSON.stringify({
        uuid: uuid(), at: now.toISOString(), utc_offset: -now.getTimezoneOffset(),
        entry_id: term.id, entry_title: term.names[0], trace: question.trace, card: question.card, kind: question.kind,
        answer: [...answer].slice(0, 2000).join(""), rating, confused_with: confusedWith || null,
      }));
      if (glossgraph.storage.write(key, lines().join("\n"))) unstored.length = 0;
    },

    // By entry, then by card: the last answer's place in the log, and whether it was missed.
    latest() {
      const entries = new Map();
      const ids = new Set(course.terms.map((term) => term.id));
      const titled = new Map(course.terms.map((term) => [term.names[0], term.id]));
      lines().forEach((line, place) => {
        const event = JSON.parse(line);
        const id = ids.has(event.entry_id) ? event.entry_id : course.former[event.entry_id] ?? titled.get(event.entry_title);
        if (!entries.has(id)) entries.set(id, new Map());
        entries.get(id).set(event.card, { place, missed: event.rating === 1 });
      });
      return entries;
    },

    download() {
      const header = JSON.stringify({ format: "glossgraph-history", version: 1, glossary: course.id, title: course.title });
      const href = URL.createObjectURL(new Blob([[header, ...lines(), ""].join("\n")]));
      glossgraph.element("a", { href, download: "glossgraph-progress.jsonl" }).click();
    },
  };
};

// Every number that an answer may mean, as the terminal quiz reads it: 0.75, 0,75, 3/4, 75%.
glossgraph.readNumber = (answer, expected) => {
  const number = String.raw`[+-]?(?:\d[\d.,]*|[.,]\d+)(?:e[+-]?\d{1,3})?`;
  const unit = String.raw`(?: ?(?!k\b|[mb]n\b|hundred|trillion|thousand|[mb]illion|pi\b|π|e\d|x\d)[\p{L}°][\p{L}\p{N}/^]*)?`;
  const quantity = new RegExp(String.raw`^(?:\p{L}[\p{L}\p{N}_]* *(?==))?[=≈~]? *(${number})(?: */ *(${number}))? *(%|per ?cent)?${unit}$`, "u");
  const typed = answer.replace(/(?<=\d)(?=[¼-¾⅐-⅞²³])/g, "?").normalize("NFKC").trim().toLowerCase();
  const match = typed.replace(/[−–]/g, "-").replace("⁄", "/").replace(/ *[*x×·] *10 *(?:\^|\*\*) *(?=[+-]?\d)/, "e")
    .replace(/(?<=\d)[ '](?=\d{3}\b)/g, "").match(quantity);
  if (!match) return [];
  const readings = (digits) => [
    digits.replaceAll(",", "."),
    /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(digits) ? digits.replaceAll(",", "") : "none",
    /^[+-]?[1-9]\d{0,2}((\.\d{3})+,\d*|(\.\d{3}){2,})$/.test(digits) ? digits.replaceAll(".", "").replace(",", ".") : "none",
  ].map(Number);
  const values = readings(match[1]).flatMap((top) => readings(match[2] ?? "1").map((bottom) => top / bottom)).filter(Number.isFinite);
  return match[3] ? [...values.map((value) => value / 100), ...(Math.abs(expected) > 1 ? values : [])] : values;
};
