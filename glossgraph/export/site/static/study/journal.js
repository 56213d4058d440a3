// The twin of study/journal.py: answers and marks in, records out.
glossgraph.openJournal = (course, history, clock = Date.now) => {
  const {
    events: { studyDay, timestamp, settled },
    exchange,
    rules,
  } = glossgraph;
  const { UNDO, UNRATED, ANSWER_CHARACTERS, CLOCKS_DIFFER_BY } = rules.journal;
  const concepts = glossgraph.sortedBy(course.terms, ({ depth }) => depth);
  const records = new Map(),
    eventsOn = new Map();
  let replayed = 0,
    found = null,
    latest = 0;

  const utcOffset = () => -new Date(clock()).getTimezoneOffset();
  const today = () => studyDay(clock(), utcOffset());
  const ownerOf = (event) =>
    course.identities.owner(event.entry_id, event.entry_title, event.trace);

  // An event from a clock that was set ahead is taken to be of when the log says it was.
  function inTime(log) {
    const latestPossible = clock() + 1000 * CLOCKS_DIFFER_BY;
    const isPossible = ({ time }) => time <= latestPossible;
    return log.every(isPossible)
      ? log
      : log.map((event, place) => {
          if (isPossible(event)) return event;
          const next = log.find((each, at) => at > place && isPossible(each));
          const time = next ? next.time - 1 : (log.findLast(isPossible)?.time ?? clock()) + 1;
          return exchange.fromRow(exchange.asRow({ ...event, at: timestamp(time) }));
        });
  }

  const events = () => inTime(history.all());

  function currentRecords() {
    if (history.all().length === replayed) return records;
    const news = events().slice(replayed);
    for (const [term, its] of glossgraph.grouped(news, ownerOf)) {
      if (!term) continue;
      eventsOn.set(term.id, (eventsOn.get(term.id) ?? []).concat(its));
      records.set(term.id, glossgraph.records.recordOf(eventsOn.get(term.id), term.written));
    }
    [replayed, found] = [replayed + news.length, null];
    return records;
  }

  // crypto.randomUUID needs HTTPS.
  function uuid() {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    bytes[6] = (bytes[6] & 0x0f) | 0x40;
    bytes[8] = (bytes[8] & 0x3f) | 0x80;
    const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return digits.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  }

  function commit(fields) {
    // Events are replayed in order of time, so a coarse clock must not give two the same.
    latest = clock() <= latest && clock() > latest - 3_600_000 ? latest + 1 : clock();
    const event = exchange.fromRow(
      exchange.asRow({ ...fields, uuid: uuid(), at: timestamp(latest), utc_offset: utcOffset() }),
    );
    history.add([event]);
    return event;
  }

  function about(entryId, kind, text, card) {
    const {
      id,
      names: [title],
      trace,
    } = course.byId.get(entryId);
    return {
      entry_id: id,
      entry_title: title,
      trace,
      card,
      kind,
      answer: [...text].slice(0, ANSWER_CHARACTERS).join(""),
      rating: UNRATED,
    };
  }

  return {
    clock,
    today,
    events,
    ownerOf,
    records: currentRecords,
    estimate() {
      currentRecords();
      return (found ??= glossgraph.estimate.estimate(concepts, records));
    },
    answersToday() {
      const day = today();
      return settled(events().filter((event) => event.day >= day)).filter(
        (event) => event.day === day,
      );
    },
    timesAsked(entryId, kind) {
      currentRecords(); // Brings `eventsOn` up to date.
      return settled(eventsOn.get(entryId) ?? []).filter((event) => event.kind === kind).length;
    },
    answer: ({ entry, kind, card, options }, { given, rating, confusedWith }) =>
      commit({
        ...about(entry, kind, given, card),
        rating,
        confused_with: confusedWith,
        options: options.length,
      }),
    rateAgain: (answer, rating) =>
      commit({
        ...answer,
        kind: rating === UNRATED ? UNDO : answer.kind,
        rating,
        overrules: answer.uuid,
      }),
    mark: (entryId, kind, text = "", card = "") => commit(about(entryId, kind, text, card)),
  };
};
