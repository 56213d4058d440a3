// Layouts in which every name has room. Each gives {spots, captions, width, height}, in pixels.
// A spot is {x, y, side, room}: where a dot stands, on which side its name goes, and how wide that
// may be.
glossgraph.arranging = (() => {
  const LINE = 14,
    MARGIN = 12;

  // Numbered layers, from the top down. `linesIn(node, room)` says how many lines a name takes.
  function layers(groups, screenWidth, linesIn) {
    const GUTTER = 26,
      width = Math.min(screenWidth, 900),
      inRow = Math.max(Math.floor((width - GUTTER) / 115), 1);
    const spots = new Map(),
      captions = [];
    let y = MARGIN;
    groups.forEach((nodes, index) => {
      captions.push({ text: String(index + 1), x: 8, y: y + 4, ruleAt: index && y - 9 });
      for (let first = 0; first < nodes.length; first += inRow) {
        const row = nodes.slice(first, first + inRow),
          cell = (width - GUTTER) / row.length;
        row.forEach((node, at) =>
          spots.set(node, { x: GUTTER + (at + 0.5) * cell, y, side: "below", room: cell - 8 }),
        );
        y += 26 + LINE * Math.max(...row.map((node) => linesIn(node, cell - 8)));
      }
    });
    return { spots, captions, width, height: y };
  }

  // The chosen concept on top, and its neighbours in two columns of about the same length.
  function columns(chosen, neighbours, width, linesIn) {
    const room = width / 2 - 48,
      half = Math.ceil(neighbours.length / 2);
    const spots = new Map([
      [chosen, { x: width / 2, y: 32, side: "above", room: width - 2 * MARGIN }],
    ]);
    const heights = [neighbours.slice(0, half), neighbours.slice(half)].map((nodes, isRight) => {
      let y = 56;
      for (const node of nodes) {
        const height = LINE * linesIn(node, room) + (half > 12 ? 6 : 16);
        spots.set(node, {
          x: width / 2 + (isRight ? 30 : -30),
          y: y + height / 2,
          side: isRight ? "right" : "left",
          room,
        });
        y += height;
      }
      return y;
    });
    return { spots, captions: [], width, height: Math.max(...heights) + MARGIN };
  }

  return { LINE, layers, columns };
})();
