// Small functions that every script uses.
globalThis.glossgraph = {
  // Strings become text nodes. Only HTML that the export made goes into innerHTML.
  element(tag, properties = {}, ...children) {
    const made = document.createElement(tag);
    for (const [key, value] of Object.entries(properties)) {
      if (key === "role" || key.includes("-")) made.setAttribute(key, value);
      else made[key] = value;
    }
    made.append(...children.filter(Boolean));
    return made;
  },
  button: (title, onclick, className = "") =>
    glossgraph.element("button", { type: "button", onclick, className }, title),
  part: (id) => document.getElementById(id),
  counted: (count, singular, plural = `${singular}s`) =>
    `${count.toLocaleString("en")} ${count === 1 ? singular : plural}`,
  percent: (share) => `${Math.round(100 * share)}%`,

  sum: (items, value = (item) => item) =>
    items.reduce((total, item, index) => total + value(item, index), 0),
  sortedBy: (items, key) =>
    items
      .map((item) => [key(item), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item),

  grouped(items, key) {
    const groups = new Map();
    for (const item of items) {
      const name = key(item);
      if (groups.has(name)) groups.get(name).push(item);
      else groups.set(name, [item]);
    }
    return groups;
  },

  tally(items, key) {
    const counts = Object.create(null);
    for (const name of items.map(key)) counts[name] = (counts[name] ?? 0) + 1;
    return counts;
  },

  // Works once for each argument. A promise that fails is tried again.
  remembered(work) {
    const results = new Map();
    const recall = (argument) => {
      if (!results.has(argument)) {
        results.set(argument, work(argument));
        results.get(argument)?.catch?.(() => results.delete(argument));
      }
      return results.get(argument);
    };
    return Object.assign(recall, { forget: () => results.clear() });
  },

  parsed(json, revive) {
    try {
      return JSON.parse(json, revive);
    } catch {
      return null;
    }
  },

  // A sandboxed frame, or a full store, throws.
  storage: {
    keys() {
      try {
        return Object.keys(localStorage);
      } catch {
        return [];
      }
    },
    read(key) {
      try {
        return localStorage.getItem(key);
      } catch {
        return null;
      }
    },
    write(key, value) {
      try {
        localStorage.setItem(key, value);
        return true;
      } catch {
        return false;
      }
    },
    readJson: (key) => glossgraph.parsed(glossgraph.storage.read(key)),
    writeJson: (key, value) => glossgraph.storage.write(key, JSON.stringify(value)),
  },
};
