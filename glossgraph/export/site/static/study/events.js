// The twin of study/events.py. An event has the fields of a line of `history export`.
glossgraph.events = (() => {
  const DAY = 86_400_000,
    ORDINAL_OF_1970 = 719_163;
  const DAY_TURNS_AT = 1000 * glossgraph.rules.events.DAY_TURNS_AT;

  const studyDay = (time, utcOffset) =>
    Math.floor((time + 60_000 * utcOffset - DAY_TURNS_AT) / DAY) + ORDINAL_OF_1970;
  const timestamp = (time) => new Date(time).toISOString().replace("Z", "000+00:00");
  const dateOf = (day) => new Date((day - ORDINAL_OF_1970) * DAY);
  const dayOf = (isoDate) => Date.parse(isoDate) / DAY + ORDINAL_OF_1970;

  const compare = (one, other) => (one < other ? -1 : Number(one > other));
  const inOrder = (events) =>
    events.toSorted((one, other) => compare(one.at, other.at) || compare(one.uuid, other.uuid));

  // The answers in order of time, each with its final rating, and without those undone.
  function settled(events) {
    const ordered = inOrder(events);
    const ratings = new Map(
      ordered.filter((event) => event.overrules).map((event) => [event.overrules, event.rating]),
    );
    return ordered
      .filter((event) => !event.overrules)
      .map((event) =>
        ratings.has(event.uuid) ? { ...event, rating: ratings.get(event.uuid) } : event,
      )
      .filter((event) => event.rating);
  }

  return { studyDay, timestamp, dateOf, dayOf, inOrder, settled };
})();
