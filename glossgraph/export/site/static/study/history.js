// The log of events in the browser's storage, under the course's id, or else the site's address.
glossgraph.openHistory = (course) => {
  const { storage, home } = glossgraph;
  const { asRow, readLine } = glossgraph.exchange;
  const EVENTS = "glossgraph-events ",
    SITE = "glossgraph-site ",
    FIRST_RELEASE = "glossgraph-history ";
  const name = course.id ? `id ${course.id}` : `at ${home}`;
  const key = EVENTS + name;
  // What has been read, and the events that the browser would not store, which last as long as the
  // page.
  let text = "",
    events = [],
    unstored = [];
  const seen = new Set();

  // A damaged line is passed over, and left where it is.
  const eventsIn = (lines) =>
    (lines ?? "")
      .split("\n")
      .map((line) => line && readLine(line))
      .filter(Boolean);

  // Another tab may add to it, also while this page is set aside by Back and Forward.
  let isStale = true;
  for (const change of ["storage", "pageshow", "visibilitychange"])
    addEventListener(
      change,
      () => {
        isStale = true;
      },
      true,
    );

  function all() {
    if (!isStale) return events;
    isStale = false;
    const stored = storage.read(key) ?? "";
    if (stored === text) return events;
    const isLonger = stored.startsWith(text);
    const read = eventsIn(isLonger ? stored.slice(text.length) : stored);
    // Two tabs may write at once, and one of them lose. What this page knows, it stores again.
    const kept = new Set(isLonger ? [] : read.map(({ uuid }) => uuid));
    if (!isLonger) unstored = events.filter(({ uuid }) => !kept.has(uuid));
    text = stored;
    remember(read);
    return events;
  }

  function remember(more) {
    const news = more.filter(({ uuid }) => !seen.has(uuid) && seen.add(uuid));
    if (news.length) events = events.concat(news);
    return news;
  }

  // Gives how many were new.
  function add(more) {
    isStale = true;
    all();
    const news = remember(more);
    unstored = unstored.concat(news);
    const longer = text + unstored.map((event) => `\n${JSON.stringify(asRow(event))}`).join("");
    if (unstored.length && storage.write(key, longer)) [text, unstored] = [longer, []];
    return news.length;
  }

  const isRecognised = (event) =>
    course.identities.recognises(event.entry_id, event.entry_title, event.trace);

  function areMostlyOurs(others) {
    const entries = [...new Map(others.map((event) => [event.entry_id, event])).values()];
    return 4 * entries.filter(isRecognised).length >= 3 * entries.length;
  }

  // Version 0.1.0 stored by id or title, and two courses may share a title.
  function fromFirstRelease(source, others) {
    if (source === FIRST_RELEASE + course.id || areMostlyOurs(others)) return others;
    return source === FIRST_RELEASE + course.title ? others.filter(isRecognised) : [];
  }

  // Take in what this site stored before it had its present id, and what version 0.1.0 stored.
  function gather() {
    const site = storage.readJson(SITE + home) ?? {};
    const taken = { ...site.taken };
    for (const source of storage.keys().filter((each) => each.startsWith(FIRST_RELEASE))) {
      const lines = storage.read(source);
      if (site.name !== name || taken[source] !== lines.length)
        add(fromFirstRelease(source, eventsIn(lines)));
      taken[source] = lines.length;
    }
    if (isText(site.name) && site.name !== name) {
      const earlier = eventsIn(storage.read(EVENTS + site.name));
      if (areMostlyOurs(earlier)) {
        add(earlier);
        if (!setting("exam")) setSetting("exam", storage.readJson(`glossgraph-exam ${site.name}`));
      }
    }
    if (!unstored.length) storage.writeJson(SITE + home, { name, taken });
  }

  // Events on these same concepts under another address or id: the site may have moved.
  function elsewhere() {
    all();
    return storage
      .keys()
      .filter((each) => each.startsWith(EVENTS) && each !== key)
      .map((each) => eventsIn(storage.read(each)))
      .filter(areMostlyOurs)
      .flat()
      .filter(({ uuid }) => !seen.has(uuid));
  }

  const isText = (value) => typeof value === "string";
  const unstoredSettings = new Map();
  const setting = (what) =>
    unstoredSettings.get(what) ?? storage.readJson(`glossgraph-${what} ${name}`);

  function setSetting(what, value) {
    if (storage.writeJson(`glossgraph-${what} ${name}`, value)) unstoredSettings.delete(what);
    else unstoredSettings.set(what, value);
  }

  gather();
  return {
    all,
    add,
    elsewhere,
    areMostlyOurs,
    setting,
    setSetting,
    isStored: () => !unstored.length,
  };
};
