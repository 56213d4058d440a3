// Events as text: the lines of a progress file, and the shorter rows that the browser stores.
glossgraph.exchange = (() => {
  const { studyDay, timestamp } = glossgraph.events;
  const { FORMAT, VERSIONS, MARKS, UNDO, UNRATED } = glossgraph.rules.exchange;
  // The order is that of the stored rows, so a new field goes at the end.
  const FIELDS = [
    "uuid",
    "at",
    "utc_offset",
    "entry_id",
    "entry_title",
    "card",
    "kind",
    "answer",
    "rating",
    "confused_with",
    "overrules",
    "trace",
    "options",
  ];
  const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;
  const TRACE = /^[\da-f]{0,200}$/;
  // In milliseconds: about the years 1971 and 2984.
  const EARLIEST = 3.2e10,
    LATEST = 3.2e13;
  const MINUTES_IN_A_DAY = 1440,
    MOST_OPTIONS = 99;
  const { AGAIN, EASY } = glossgraph.rules.answers;
  class BadFile extends Error {}

  const isWhole = (value, least, most) =>
    Number.isInteger(value) && value >= least && value <= most;
  const isText = (value) => typeof value === "string";

  // Null unless `history merge` would take it too.
  function fromRow([
    uuid,
    at,
    utc_offset,
    entry_id,
    entry_title,
    card,
    kind,
    answer,
    rating,
    confused,
    overrules,
    trace,
    options,
  ]) {
    const time = Date.parse(at);
    const leastRating = MARKS.includes(kind) || kind === UNDO ? UNRATED : AGAIN;
    const hasIds = UUID.test(uuid) && (!overrules || UUID.test(overrules));
    const hasTime = isText(at) && time > EARLIEST && time < LATEST;
    const hasZone = isWhole(utc_offset, -MINUTES_IN_A_DAY, MINUTES_IN_A_DAY);
    const hasTexts = [entry_id, entry_title, card, kind, answer, confused ?? ""].every(isText);
    const hasNumbers = isWhole(rating, leastRating, EASY) && isWhole(options ?? 0, 0, MOST_OPTIONS);
    const isSound = hasIds && hasTime && hasZone && hasTexts && hasNumbers;
    if (!isSound || !TRACE.test(trace ?? "")) return null;
    const isAsWeWriteIt = at.length === 32 && at.endsWith("+00:00");
    return {
      uuid,
      at: isAsWeWriteIt ? at : timestamp(time),
      utc_offset,
      entry_id,
      entry_title,
      card,
      kind,
      answer,
      rating,
      confused_with: confused || null,
      overrules: overrules || null,
      trace: trace ?? "",
      options: options ?? null,
      time,
      day: studyDay(time, utc_offset),
    };
  }

  const asRow = (event) => FIELDS.map((field) => event[field]);

  // From a stored row, or from a line of a file or of what version 0.1.0 stored.
  function readLine(line) {
    try {
      const read = JSON.parse(line);
      return fromRow(Array.isArray(read) ? read : asRow(read));
    } catch {
      return null;
    }
  }

  function writeHistory(course, events, more = {}) {
    const version = events.some(({ rating }) => !rating) ? 2 : 1;
    const header = { format: FORMAT, version, glossary: course.id, title: course.title, ...more };
    return [
      JSON.stringify(header),
      ...events.map((event) => JSON.stringify(event, FIELDS)),
      "",
    ].join("\n");
  }

  // One bad line refuses the whole file.
  function readHistory(text) {
    const [first, ...lines] = text.split("\n");
    const header = glossgraph.parsed(first);
    if (header?.format !== FORMAT) throw new BadFile("This is not a progress file.");
    if (!VERSIONS.includes(header.version))
      throw new BadFile("A newer glossgraph wrote this file.");
    const events = lines.flatMap((line, index) => {
      const event = line.trim() ? readLine(line) : [];
      if (!event)
        throw new BadFile(
          `Line ${index + 2} of this file is damaged. Download it again, or remove that line.`,
        );
      return event;
    });
    return { header, events };
  }

  return { BadFile, fromRow, asRow, readLine, writeHistory, readHistory };
})();
