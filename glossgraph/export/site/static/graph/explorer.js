// The graph page: what is chosen and filtered, the panel, the keys, and the shareable address.
glossgraph.graph = glossgraph.graphModel().then((model) => {
  const MOST_LISTED = 150,
    MOST_ARRANGED = 50,
    NARROW = 600;
  const { element, part, arranging } = glossgraph;
  const state = {
    chosen: null,
    target: null,
    prerequisites: false,
    topics: new Set(),
    kinds: new Set(),
  };
  let saving;

  const open = (node) => {
    if (!glossgraph.alone) location.href = glossgraph.address(node);
  };
  const canvas = glossgraph.graphCanvas(part("canvas"), model, {
    onChoose: (node) => choose(node, false),
    onOpen: open,
    onMove() {
      clearTimeout(saving);
      saving = setTimeout(saveAddress, 250);
    },
  });

  const isInTopics = (node) =>
    node === state.chosen || node === state.target || state.topics.has(node.topic);
  const isShown = (edge) =>
    state.kinds.has(edge.kind) && isInTopics(edge.from) && isInTopics(edge.to);
  const kindFrom = (edge, node) => (edge.from === node ? edge.kind.forward : edge.kind.backward);

  // `from` is an end of the link whose own data is the least to load.
  function reasonFor(edge, from) {
    const place = element("span"),
      other = model.across(edge, from);
    const kind = edge.from === from ? edge.kind.name : edge.kind.inverse;
    glossgraph.details(from).then(({ links }) => {
      place.innerHTML =
        links.find((link) => link.target === other.id && link.kind === kind)?.reason ?? "";
    });
    return place;
  }

  // A row is a node, with perhaps some words before it and the link that leads to it.
  function list(heading, className, rows, tag = "ul") {
    const items = rows.slice(0, MOST_LISTED).map(({ node, before, edge }) =>
      element(
        "li",
        {},
        before,
        glossgraph.button(node.title, () => {
          choose(node);
          part("canvas").focus();
        }),
        node.mark && glossgraph.marks.badge(node.mark),
        edge && reasonFor(edge, model.across(edge, node)),
      ),
    );
    if (rows.length > MOST_LISTED)
      items.push(element("li", {}, `and ${rows.length - MOST_LISTED} more`));
    return [
      element("h3", { className: `kind ${className}` }, heading),
      element(tag, { className: tag === "ol" ? "steps" : "links" }, ...items),
    ];
  }

  // Each of these three gives what to light up, how to list it, and perhaps how to arrange it.
  function pathTo({ chosen, target }, width) {
    const chain = model.path(chosen, target, isShown);
    if (!chain)
      return {
        nodes: [target],
        edges: [],
        listing: [
          element("p", {}, `No chain of the topics and links shown leads to ${target.title}.`),
        ],
      };
    const rows = chain.nodes.map((node, at) => {
      const edge = chain.edges[at];
      return { node, edge, before: `${kindFrom(edge, model.across(edge, node)).toLowerCase()} ` };
    });
    const arranged =
      width < NARROW &&
      arranging.layers(
        [chosen, ...chain.nodes].map((node) => [node]),
        width,
        canvas.linesIn,
      );
    return {
      ...chain,
      arranged: arranged && { ...arranged, captions: [] },
      listing: list(`Path to ${target.title}`, "", rows, "ol"),
    };
  }

  function prerequisitesOf({ chosen }, width) {
    const needed = model.prerequisites(chosen);
    const rows = needed.nodes.map((node) => ({
      node,
      edge: needed.edges.find((edge) => edge.from === chosen && edge.to === node),
    }));
    const byDepth = glossgraph.grouped(
      glossgraph.sortedBy([...needed.nodes, chosen], ({ depth }) => depth),
      ({ depth }) => depth,
    );
    const listing = list(
      rows.length ? "Learn first, in this order" : "No prerequisites",
      "requires",
      rows,
    );
    return {
      ...needed,
      listing,
      arranged: arranging.layers([...byDepth.values()], width, canvas.linesIn),
    };
  }

  function neighboursOf({ chosen }, width) {
    const edges = chosen.edges.filter(isShown);
    const groups = model.kinds
      .flatMap((kind) =>
        [...new Set([kind.forward, kind.backward])].map((heading) => {
          const ends = edges.filter(
            (edge) => edge.kind === kind && kindFrom(edge, chosen) === heading,
          );
          return {
            kind,
            heading,
            rows: ends.map((edge) => ({ edge, node: model.across(edge, chosen) })),
          };
        }),
      )
      .filter(({ rows }) => rows.length);
    const nodes = [...new Set(groups.flatMap(({ rows }) => rows.map(({ node }) => node)))];
    const listing = groups.flatMap(({ kind, heading, rows }) => list(heading, kind.name, rows));
    return {
      nodes,
      edges,
      listing,
      arranged: width < NARROW && arranging.columns(chosen, nodes, width, canvas.linesIn),
    };
  }

  function describe(chosen, listing) {
    part("listing").replaceChildren(...listing);
    Object.assign(part("open"), { href: glossgraph.address(chosen), hidden: glossgraph.alone });
    part("chosen-title").replaceChildren(
      chosen.title,
      chosen.mark ? glossgraph.marks.badge(chosen.mark) : "",
    );
    part("chosen-definition").replaceChildren();
    glossgraph.details(chosen).then(({ definition }) => {
      if (state.chosen === chosen) part("chosen-definition").innerHTML = definition;
    });
  }

  function whatToLight(width) {
    if (state.target) return pathTo(state, width);
    return state.prerequisites ? prerequisitesOf(state, width) : neighboursOf(state, width);
  }

  function update(refit, width = canvas.size().width) {
    const { chosen } = state,
      wasArranged = canvas.isArranged();
    const found = chosen && whatToLight(width);
    const lit = found && new Set([chosen, ...found.nodes]),
      arranged = found?.arranged || null;
    const hasNode = (node) => lit?.has(node) || (!arranged && state.topics.has(node.topic));
    // On a phone the picture is as tall as its arrangement, and scrolls with the page.
    part("stage").classList.toggle("arranged", Boolean(arranged));
    part("stage").style.setProperty("--tall", `${Math.min(arranged?.height ?? 0, 3000)}px`);
    canvas.show({ hasNode, hasEdge: isShown, chosen, lit, litEdges: found?.edges ?? [], arranged });
    if (refit || arranged || wasArranged) canvas.fit(lit ? [...lit] : canvas.nodes());
    // If the map has no room for every name, they are set out as on a phone.
    const mayArrange = refit && lit && !arranged && lit.size <= MOST_ARRANGED;
    if (mayArrange && !canvas.namesAll() && width >= NARROW && found.edges.length) {
      return update(refit, NARROW - 1);
    }
    part("hint").hidden = Boolean(chosen);
    part("chosen").hidden = !chosen;
    part("show-prerequisites").setAttribute("aria-pressed", state.prerequisites);
    for (const [box, set, item] of boxes) box.checked = state[set].has(item);
    return chosen && describe(chosen, found.listing);
  }

  // A step that Back undoes.
  function go(changes, refit = true) {
    saveAddress();
    Object.assign(state, { target: null, prerequisites: false }, changes);
    update(refit);
    saveAddress("pushState");
    part("panel").scrollTop = 0;
    scrollTo(0, 0);
  }

  const choose = (chosen, refit) => go({ chosen }, refit);

  // The view is given by its width and height in the map's own units, so that it suits any screen.
  function saveAddress(how = "replaceState") {
    clearTimeout(saving);
    const address = new URLSearchParams(),
      { x, y, scale } = canvas.view,
      { width, height } = canvas.size();
    if (state.chosen) address.set("term", state.chosen.page);
    if (state.target) address.set("to", state.target.page);
    if (state.prerequisites) address.set("show", "prerequisites");
    if (state.topics.size < model.topics.length)
      for (const topic of state.topics) address.append("topic", topic.name);
    address.set("links", [...state.kinds].map((kind) => kind.name).join(" "));
    if (!canvas.isArranged())
      address.set(
        "view",
        [x, y, width / scale, height / scale].map((value) => value.toFixed(2)).join(" "),
      );
    try {
      history[how](null, "", `#${address}`);
    } catch {
      /* A sandboxed frame has no address of its own. */
    }
  }

  function readAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const topics = model.topics.filter((topic) => address.getAll("topic").includes(topic.name));
    const kinds = address.get("links")?.split(" ");
    const [x, y, wide, high] = address.get("view")?.split(" ").map(Number) ?? [];
    state.chosen = model.byPage.get(address.get("term")) ?? null;
    state.target = (state.chosen && model.byPage.get(address.get("to"))) ?? null;
    state.prerequisites = address.get("show") === "prerequisites";
    state.topics = new Set(topics.length ? topics : model.topics);
    state.kinds = new Set(
      model.kinds.filter(
        ({ name }) => kinds?.includes(name) ?? !model.hiddenAtFirst.includes(name),
      ),
    );
    update(true);
    // After a republish the map may have changed, and a view without the chosen concept is no use.
    const hasChosen =
      !state.chosen ||
      (Math.abs(state.chosen.x - x) < wide / 2 && Math.abs(state.chosen.y - y) < high / 2);
    if (
      Number.isFinite(x + y + wide + high) &&
      wide > 0 &&
      high > 0 &&
      hasChosen &&
      !canvas.isArranged()
    ) {
      canvas.move({
        x,
        y,
        scale: Math.min(canvas.size().width / wide, canvas.size().height / high),
      });
    }
  }

  async function showMarks() {
    const student = await glossgraph.student();
    for (const node of model.nodes) {
      node.mark = glossgraph.marks.markOf(student, student.course.byId.get(node.id));
      node.label = node.mark ? `${node.title}\u00a0${node.mark.sign}` : node.title;
    }
    part("key").hidden = !model.nodes.some((node) => node.mark);
    update(false);
  }

  function checkbox(set, item, title, className) {
    const box = element("input", {
      type: "checkbox",
      onchange() {
        state[set][box.checked ? "add" : "delete"](item);
        update(false);
        saveAddress();
      },
    });
    part(set).append(element("label", { className }, box, title));
    return [box, set, item];
  }
  const boxes = [
    ...model.topics.map((topic) => checkbox("topics", topic, topic.title, `t${topic.colour}`)),
    ...model.kinds.map((kind) => checkbox("kinds", kind, kind.forward, kind.name)),
  ];

  // The nearest node within a quarter turn of a direction; at first, the nearest to the middle.
  function step([right, down]) {
    const from = state.chosen ? canvas.spotOf(state.chosen) : canvas.view;
    const cost = (node) => {
      const { x, y } = canvas.spotOf(node);
      const along = (x - from.x) * right + (y - from.y) * down;
      const aside = Math.abs((x - from.x) * down - (y - from.y) * right);
      if (!state.chosen) return Math.hypot(along, aside);
      return along > aside ? along + aside : Infinity;
    };
    const next = canvas
      .nodes()
      .reduce((best, node) => (cost(node) < (best ? cost(best) : Infinity) ? node : best), null);
    if (!next) return;
    if (!next.visible) canvas.move({ x: next.x, y: next.y });
    choose(next, false);
  }

  part("canvas").onkeydown = (event) => {
    const direction = {
      ArrowLeft: [-1, 0],
      ArrowRight: [1, 0],
      ArrowUp: [0, -1],
      ArrowDown: [0, 1],
    }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (direction && event.shiftKey) canvas.pan(...direction.map((sign) => 80 * sign));
    else if (direction) step(direction);
    else if ("+=-".includes(event.key)) canvas.zoom(event.key === "-" ? 1 / 1.4 : 1.4);
    else if (event.key === "Enter" && state.chosen) open(state.chosen);
    else if (event.key === "Escape") choose(null, false);
    else return;
    event.preventDefault();
  };
  part("zoom-in").onclick = () => canvas.zoom(1.4);
  part("zoom-out").onclick = () => canvas.zoom(1 / 1.4);
  part("zoom-fit").onclick = () => update(true);
  part("clear").onclick = () => choose(null);
  part("show-prerequisites").onclick = () => go({ prerequisites: !state.prerequisites });
  glossgraph.finder(part("find"), (term) => choose(model.nodes[term.position]));
  glossgraph.finder(part("path-to"), (term) => go({ target: model.nodes[term.position] }));
  addEventListener("popstate", readAddress);
  part("wheel").hidden = top === window;
  readAddress();
  if (!glossgraph.alone && glossgraph.hasProgress()) showMarks();
  return { model, canvas };
});
