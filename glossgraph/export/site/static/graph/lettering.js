// Writes names on the canvas so that none covers another, and remembers where, for the pointer.
glossgraph.graphLettering = (context) => {
  const { LINE } = glossgraph.arranging;
  const fontOf = (weight, size = 12) => `${weight} ${size}px system-ui, sans-serif`;
  let boxes = [];

  function widthOf(text, font) {
    if (context.font !== font) context.font = font;
    return context.measureText(text).width;
  }

  function wrapped(text, font, room) {
    const lines = [];
    for (const word of text.split(/(?<=[ -])/)) {
      if (lines.length && widthOf((lines.at(-1) + word).trim(), font) <= room)
        lines[lines.length - 1] += word;
      else lines.push(word);
    }
    return lines.map((line) => line.trim());
  }

  // `spots` are the places to try, each {x, y, side, off}. A label with no `gap` is written
  // regardless.
  function write({ node, text, font, ink, spots, gap, room = Infinity, edge = Infinity }) {
    const lines = room < Infinity ? wrapped(text, font, room) : [text];
    const width = Math.max(...lines.map((line) => widthOf(line, font))),
      height = LINE * lines.length;
    for (const { x, y, side, off } of spots) {
      const left = { right: x + off, left: x - off - width }[side] ?? x - width / 2;
      const top = { above: y - off - height, below: y + off }[side] ?? y - height / 2;
      const box = { node, text, left, top, right: left + width, bottom: top + height };
      const clashes = (other) =>
        box.left < other.right + gap &&
        other.left < box.right + gap &&
        box.top < other.bottom + gap / 2 &&
        other.top < box.bottom + gap / 2;
      if (gap !== undefined && (left < 2 || box.right > edge - 2 || boxes.some(clashes))) continue;
      boxes.push(box);
      Object.assign(context, {
        fillStyle: ink,
        textBaseline: "middle",
        textAlign: { right: "left", left: "right" }[side] ?? "center",
      });
      const anchor = { right: left, left: box.right }[side] ?? x;
      lines.forEach((line, at) => context.strokeText(line, anchor, top + LINE * (at + 0.5)));
      lines.forEach((line, at) => context.fillText(line, anchor, top + LINE * (at + 0.5)));
      return;
    }
  }

  return {
    fontOf,
    write,
    linesIn: (node, room) => wrapped(node.label, fontOf(700), room).length,
    clear() {
      boxes = [];
    },
    boxes: () => boxes,
    nodeAt: (x, y) =>
      boxes.find(
        (box) =>
          box.node && x >= box.left - 2 && x <= box.right + 2 && y >= box.top && y <= box.bottom,
      )?.node,
  };
};
