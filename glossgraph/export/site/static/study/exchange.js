// Events as text: the lines of a progress file, and the shorter rows that the browser stores.
glossgraph.exchange = (() => {
  const { studyDay, timestamp } = glossgraph.events;
  const { FORMAT, VERSIONS, MARKS, UNDO } = glossgraph.rules.exchange;
  // The order is that of the stored rows, so a new field goes at the end.
  const FIELDS = [
    "uuid", "at", "utc_offset", "entry_id", "entry_title", "card", "kind", "answer", "rating",
    "confused_with", "overrules", "trace", "options",
  ];
  const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;
  class BadFile extends Error {}

  const isWhole = (value, least, most) => Number.isInteger(value) && value >= least && value <= most;
  const isText = (value) => typeof value === "string";

  // Null unless `history merge` would take it too.
  function fromRow([uuid, at, utc_offset, entry_id, entry_title, card, kind, answer, rating, confused, overrules, trace, options]) {
    const time = Date.parse(at);
    const isSound = UUID.test(uuid) && isText(at) && time > 3.2e10 && time < 3.2e13 && isWhole(utc_offset, -1440, 1440)
      && isText(entry_id) && isText(entry_title) && isText(card) && isText(kind) && isText(answer)
      && isWhole(rating, MARKS.includes(kind) || kind === UNDO ? 0 : 1, 4) && isWhole(options ?? 0, 0, 99)
      && isText(confused ?? "") && (!overrules || UUID.test(overrules)) && /^[\da-f]{0,200}$/.test(trace ?? "");
    if (!isSound) return null;
    return {
      uuid, at: at.length === 32 && at.endsWith("+00:00") ? at : timestamp(time), utc_offset, entry_id, entry_title, card, kind, answer, rating,
      confused_with: confused || null, overrules: overrules || null, trace: trace ?? "", options: options ?? null,
      time, day: studyDay(time, utc_offset),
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
    return [JSON.stringify(header), ...events.map((event) => JSON.stringify(event, FIELDS)), ""].join("\n");
  }

  // One bad line refuses the whole file.
  function readHistory(text) {
    const [first, ...lines] = text.split("\n");
    const header = glossgraph.parsed(first);
    if (header?.format !== FORMAT) throw new BadFile("This is not a progress file.");
    if (!VERSIONS.includes(header.version)) throw new BadFile("A newer glossgraph wrote this file.");
    const events = lines.flatMap((line, index) => {
      const event = line.trim() ? readLine(line) : [];
      if (!event) throw new BadFile(`Line ${index + 2} of this file is damaged. Download it again, or remove that line.`);
      return event;
    });
    return { header, events };
  }

  return { BadFile, fromRow, asRow, readLine, writeHistory, readHistory };
})();
