// The graph's nodes and links, and the questions that can be asked of them.
glossgraph.graphModel = async () => {
  const [course, data] = await Promise.all([
    glossgraph.catalogue(),
    glossgraph.load("assets/places"),
  ]);
  const kinds = data.kinds.map(([name, inverse, forward, backward]) => ({
    name,
    inverse,
    forward,
    backward,
  }));
  const nodes = course.terms.map((term, position) => {
    const [x, y] = data.places[position];
    return { ...term, label: term.title, x, y, topic: course.topics[term.topic], edges: [] };
  });
  const edges = [];
  for (let at = 0; at < data.edges.length; at += 3) {
    const edge = {
      from: nodes[data.edges[at]],
      to: nodes[data.edges[at + 1]],
      kind: kinds[data.edges[at + 2]],
    };
    edges.push(edge);
    edge.from.edges.push(edge);
    edge.to.edges.push(edge);
  }
  const across = (edge, node) => (edge.from === node ? edge.to : edge.from);

  // The twin of `lesson_plan`: all that a node builds on, first things first, and the links between
  // them.
  function prerequisites(goal) {
    const needs = (node) =>
      node.edges
        .filter((edge) => edge.from === node && edge.kind.name === "requires")
        .sort(
          ({ to: one }, { to: other }) => other.depth - one.depth || (one.id < other.id ? -1 : 1),
        );
    const order = [],
      used = [],
      seen = new Set([goal]),
      stack = [[goal, needs(goal)]];
    while (stack.length) {
      const edge = stack.at(-1)[1].shift();
      if (!edge) {
        order.push(stack.pop()[0]);
        continue;
      }
      used.push(edge);
      if (!seen.has(edge.to)) stack.push([edge.to, needs(edge.to)]);
      seen.add(edge.to);
    }
    return { nodes: order.slice(0, -1), edges: used };
  }

  // A shortest chain over the links that `allowed` accepts, or null.
  function path(start, end, allowed) {
    const arrivals = new Map([[start, null]]);
    for (const node of arrivals.keys()) {
      if (node === end) break;
      for (const edge of node.edges) {
        if (allowed(edge) && !arrivals.has(across(edge, node)))
          arrivals.set(across(edge, node), edge);
      }
    }
    if (!arrivals.has(end)) return null;
    const chain = { nodes: [], edges: [] };
    for (let node = end; node !== start; node = across(arrivals.get(node), node)) {
      chain.nodes.push(node);
      chain.edges.push(arrivals.get(node));
    }
    return { nodes: chain.nodes.reverse(), edges: chain.edges.reverse() };
  }

  // An address that was shared before a rename has the former id.
  const former = course.former.map(([page, position]) => [page, nodes[position]]);
  const byPage = new Map([...former, ...nodes.map((node) => [node.page, node])]);
  return {
    nodes,
    edges,
    kinds,
    topics: course.topics,
    hiddenAtFirst: data.hidden,
    byPage,
    across,
    prerequisites,
    path,
  };
};
