// Loads data, all of it from one export, and says so when it cannot.
(() => {
  const { element, remembered, storage } = glossgraph;
  const page = document.documentElement;
  const root = page.dataset.root ?? "";
  const received = new Map();

  function complain(message) {
    glossgraph.part("trouble")?.remove();
    const reload = glossgraph.button("Reload", () => location.reload());
    document.body.prepend(
      element("p", { id: "trouble", className: "notice", role: "alert" }, `${message} `, reload),
    );
    return new Error(message);
  }

  // From file://, fetch and modules are refused; a classic script is not.
  const fetchScript = (name, version) =>
    new Promise((resolve, reject) => {
      const script = element("script", { src: `${root}${name}.js?v=${version}` });
      script.onload = script.onerror = () => {
        script.remove();
        if (received.has(name)) resolve(received.get(name));
        else reject(new Error(name));
        received.delete(name);
      };
      document.head.append(script);
    });

  // No cache is trusted for the name of the latest export. Every other address then holds that
  // name.
  let asking, firstBuild;
  function latestBuild() {
    asking ??= fetchScript("assets/build", Date.now() + Math.random()).finally(() => {
      asking = null;
    });
    return asking;
  }

  const load = remembered(async (name) => {
    if (glossgraph.alone) return received.get(name);
    const latest = latestBuild();
    const build = (firstBuild ??= await latest.catch(() => undefined));
    const [value, now] = await Promise.all(
      [build && fetchScript(name, build), latest].map((each) =>
        Promise.resolve(each).catch(() => undefined),
      ),
    );
    if (now && now !== build)
      throw complain("This site has just been updated. Your progress is safe.");
    if (value === undefined)
      throw complain("Part of this site could not be loaded. Check your connection.");
    return value;
  });

  const catalogue = remembered(async () => {
    const data = await load("assets/terms");
    const terms = data.terms.map(
      ([id, slug, title, names, parts, topic, unit, depth, formerIds, number, size], position) => ({
        id,
        page: slug || id,
        title,
        names,
        parts,
        topic,
        unit,
        depth,
        formerIds,
        number,
        size,
        position,
      }),
    );
    const topics = data.topics.map(([name, title, colour]) => ({ name, title, colour }));
    return { ...data, terms, topics, byId: new Map(terms.map((term) => [term.id, term])) };
  });

  // A browser may keep a page for days without asking. If this one came from its cache, ask now.
  async function reloadIfStale() {
    const [arrival] = performance.getEntriesByType("navigation");
    if (
      !location.protocol.startsWith("http") ||
      origin === "null" ||
      arrival?.transferSize !== 0 ||
      arrival.type === "reload"
    )
      return;
    const response = await fetch(location.href, { cache: "no-cache" }).catch(() => null);
    const changed = response?.ok && response.headers.get("last-modified");
    if (changed && Date.parse(changed) !== Date.parse(document.lastModified)) location.reload();
  }

  Object.assign(glossgraph, {
    root,
    load,
    catalogue,
    // For the author's preview, whose page outlives the state of the site that it came from.
    forget() {
      firstBuild = undefined;
      for (const each of [load, catalogue, glossgraph.search.index]) each.forget();
    },
    // For a file whose name has its version, and which so outlasts any export.
    loadLasting: (name) => fetchScript(name, 1),
    home: new URL(root || ".", location.href.startsWith("about:") ? "file:///" : location.href)
      .pathname,
    // In a single-file export there are no entry pages and no index of the text.
    alone: "alone" in page.dataset,
    receive: (name, value) => received.set(name, value),
    details: (term) => load(`data/${term.page}`),
    address: (term) => `${root}entries/${term.page}.html`,
    // The data load beside the code that will want them.
    student: async () =>
      (
        await Promise.all(["studying", "study", "terms"].map((name) => load(`assets/${name}`)))
      )[0](),
    hasProgress: () => storage.keys().some((key) => /^glossgraph-(?:events|history) /.test(key)),
  });

  page.classList.add("js");
  const theme = storage.read("glossgraph-theme");
  if (theme) page.dataset.theme = theme;
  reloadIfStale();
  // Before the rest of the page has been read.
  if ("studies" in page.dataset) queueMicrotask(glossgraph.student);
})();
