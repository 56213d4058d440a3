// Draws the graph: as a map, or a few concepts of it in an arrangement of their own.
glossgraph.graphCanvas = (canvas, model, { onChoose, onOpen, onMove }) => {
  const FEW_EDGES = 150,
    MOST_EDGES = 2500,
    MOST_LABELS = 160;
  const context = canvas.getContext("2d");
  const lettering = glossgraph.graphLettering(context);
  const view = { x: 0, y: 0, scale: 1 };
  const byImportance = [...model.nodes].sort((a, b) => b.edges.length - a.edges.length);
  // The lit nodes and edges, if any, stand out, and the rest fade.
  let scene = { nodes: [], edges: [], topics: [], lit: null, litEdges: [], chosen: null };
  let colours, hovered, frame, width, height;

  const spotOf = (node) => scene.arranged?.spots.get(node) ?? node;
  const screenX = ({ x }) => (x - view.x) * view.scale + width / 2;
  const screenY = ({ y }) => (y - view.y) * view.scale + height / 2;

  function radius(node) {
    if (scene.arranged) return 5;
    const usual = Math.min(Math.max(view.scale * 0.16, 1.3), 5);
    const forItsLinks = Math.min(0.7 + Math.sqrt(node.edges.length) / 7, 2);
    return usual * forItsLinks;
  }

  function readColours() {
    const probe = canvas.appendChild(glossgraph.element("i"));
    const colour = (className, variable) => {
      Object.assign(probe, { className }).style.color = `var(${variable})`;
      return getComputedStyle(probe).color;
    };
    colours = {
      text: colour("", "--text"),
      page: colour("", "--page"),
      muted: colour("", "--muted"),
      line: colour("", "--line"),
    };
    Object.assign(colours, {
      weak: colour("", "--bad"),
      learning: colour("t6", "--hue"),
      known: colour("", "--good"),
      skipped: colours.muted,
    });
    for (const topic of model.topics) topic.ink = colour(`t${topic.colour}`, "--hue");
    for (const kind of model.kinds) kind.ink = colour(kind.name, "--hue");
    probe.remove();
    redraw();
  }

  function strokeEdges(edges, ink, alpha, lineWidth) {
    Object.assign(context, { strokeStyle: ink, globalAlpha: alpha, lineWidth }).beginPath();
    for (const { from, to } of edges) {
      context.moveTo(from.left, from.top);
      context.lineTo(to.left, to.top);
    }
    context.stroke();
  }

  function arrowhead({ from, to, kind }) {
    const angle = Math.atan2(to.top - from.top, to.left - from.left);
    const at = (back, turn) => [
      to.left - back * Math.cos(angle + turn),
      to.top - back * Math.sin(angle + turn),
    ];
    const tip = radius(to) + 2;
    Object.assign(context, { fillStyle: kind.ink }).beginPath();
    for (const point of [at(tip, 0), at(tip + 9, 4 / (tip + 9)), at(tip + 9, -4 / (tip + 9))])
      context.lineTo(...point);
    context.fill();
  }

  function fillNodes(nodes, alpha) {
    context.globalAlpha = alpha;
    let ink;
    for (const node of nodes) {
      if (node.topic.ink !== ink) context.fillStyle = ink = node.topic.ink;
      const size = radius(node);
      if (size < 2.5) {
        context.fillRect(node.left - size, node.top - size, 2 * size, 2 * size);
      } else {
        context.beginPath();
        context.arc(node.left, node.top, size, 0, 2 * Math.PI);
        context.fill();
      }
    }
  }

  function ring(node, ink, gap) {
    Object.assign(context, { strokeStyle: ink, lineWidth: 2 }).beginPath();
    context.arc(node.left, node.top, radius(node) + gap, 0, 2 * Math.PI);
    context.stroke();
  }

  function name(node, gap) {
    const { side, room } = spotOf(node);
    const spots = (side ? [side] : ["right", "left", "above", "below"]).map((each) => ({
      x: node.left,
      y: node.top,
      side: each,
      off: radius(node) + 4,
    }));
    const font = lettering.fontOf(node === scene.chosen ? 700 : 400);
    lettering.write({
      node,
      text: node.label,
      font,
      ink: colours.text,
      spots,
      gap,
      room,
      edge: width,
    });
  }

  function drawCaptions() {
    for (const caption of scene.arranged.captions) {
      if (caption.ruleAt)
        Object.assign(context, { fillStyle: colours.line }).fillRect(
          0,
          screenY({ y: caption.ruleAt }),
          width,
          1,
        );
      const spots = [
        { x: Math.max(screenX(caption), 6), y: screenY(caption), side: "right", off: 0 },
      ];
      lettering.write({
        text: caption.text,
        font: lettering.fontOf(700, 14),
        ink: colours.muted,
        spots,
      });
    }
  }

  function nameTopics() {
    // A caption must not hide the few entries that it is about.
    const few = scene.topics.filter(({ nodes }) => nodes.length <= 3);
    for (const node of few.flatMap(({ nodes }) => nodes)) if (node.visible) name(node, 0);
    for (const centre of scene.topics) {
      const shifts = few.includes(centre) ? [-24, 24] : [0, -18, 18];
      const spots = shifts.map((shift) => ({ x: screenX(centre), y: screenY(centre) + shift }));
      lettering.write({
        text: centre.topic.title.toUpperCase(),
        font: lettering.fontOf(700, 14),
        ink: centre.topic.ink,
        spots,
        gap: 2,
        edge: width,
      });
    }
  }

  // The room to keep around a name. Far out it is wide, so that only the hubs are named.
  function labelGap() {
    if (scene.arranged) return undefined;
    return scene.lit ? 1 : Math.min(Math.max(900 / view.scale - 10, 2), 40);
  }

  function drawLabels(visible) {
    Object.assign(context, {
      globalAlpha: 1,
      strokeStyle: colours.page,
      lineWidth: 4,
      lineJoin: "round",
    });
    lettering.clear();
    const isNamed = (node) => lettering.boxes().some((box) => box.node === node);
    if (scene.arranged) drawCaptions();
    if (scene.chosen?.visible) name(scene.chosen, scene.arranged ? undefined : 0);
    if (!scene.lit && scene.topics.length > 1 && visible.length > 0.6 * scene.nodes.length)
      nameTopics();
    const gap = labelGap();
    const wanted = visible
      .filter((node) => !scene.lit || scene.lit.has(node))
      .slice(0, MOST_LABELS);
    for (const node of wanted) if (!isNamed(node)) name(node, gap);
    // Last, so that no other name moves away from the mouse.
    if (hovered?.visible && !isNamed(hovered)) name(hovered);
    if (hovered?.visible) ring(hovered, colours.muted, 2);
  }

  function draw() {
    frame = null;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width, height);
    for (const node of scene.nodes) {
      node.left = screenX(spotOf(node));
      node.top = screenY(spotOf(node));
      node.visible =
        node.left > -10 && node.left < width + 10 && node.top > -10 && node.top < height + 10;
    }
    const visible = scene.nodes.filter((node) => node.visible);
    // Too many lines say nothing, so they come in as the view closes on fewer nodes.
    const near =
      visible.length > MOST_EDGES
        ? []
        : scene.edges.filter((edge) => edge.from.visible && edge.to.visible);
    if (near.length < MOST_EDGES) {
      const boldness = near.length < FEW_EDGES ? 2.5 : 1;
      const strength = scene.lit ? 0.25 : boldness;
      strokeEdges(
        near.filter((edge) => edge.from.topic !== edge.to.topic),
        colours.muted,
        0.09 * strength,
        1,
      );
      for (const kind of model.kinds) {
        const within = near.filter(
          (edge) => edge.kind === kind && edge.from.topic === edge.to.topic,
        );
        strokeEdges(within, kind.ink, 0.3 * strength, 1);
      }
    }
    fillNodes(visible, scene.lit ? 0.22 : 1);
    if (scene.lit) {
      const lit = scene.litEdges.slice(0, MOST_EDGES);
      const alpha = scene.arranged ? 0.5 : 0.85;
      const lineWidth = lit.length > 200 || scene.arranged ? 1 : 1.6;
      for (const kind of model.kinds) {
        const ofKind = lit.filter((edge) => edge.kind === kind);
        strokeEdges(ofKind, kind.ink, alpha, lineWidth);
      }
      lit.filter(({ kind }) => kind.forward !== kind.backward).forEach(arrowhead);
      fillNodes(
        visible.filter((node) => scene.lit.has(node)),
        1,
      );
    }
    for (const node of visible)
      if (node.mark?.level && (!scene.lit || scene.lit.has(node)))
        ring(node, colours[node.mark.level], 1);
    if (scene.chosen?.visible) ring(scene.chosen, colours.text, 3);
    drawLabels(visible);
  }

  function redraw() {
    frame ??= requestAnimationFrame(draw);
  }

  function move(changes) {
    Object.assign(view, changes);
    redraw();
    onMove(view);
  }

  function zoom(factor, left = width / 2, top = height / 2) {
    const scale = Math.min(Math.max(view.scale * factor, scene.arranged ? 1 : 0.3), 300);
    const shift = 1 / view.scale - 1 / scale;
    move({ scale, x: view.x + (left - width / 2) * shift, y: view.y + (top - height / 2) * shift });
  }

  const pan = (right, down) =>
    move({ x: view.x + right / view.scale, y: view.y + down / view.scale });

  function fit(nodes) {
    // An arrangement is made for its names, so it is never shrunk. One that is too tall starts at
    // its top.
    if (scene.arranged)
      move({
        x: scene.arranged.width / 2,
        y: Math.min(scene.arranged.height, height) / 2,
        scale: 1,
      });
    if (scene.arranged || !nodes.length) return;
    const range = (axis) =>
      nodes.reduce(
        ([low, high], node) => [Math.min(low, node[axis]), Math.max(high, node[axis])],
        [Infinity, -Infinity],
      );
    const [[left, right], [top, bottom]] = [range("x"), range("y")];
    const scale = Math.min(
      (0.86 * width) / (right - left + 1),
      (0.88 * height) / (bottom - top + 1),
      90,
    );
    move({ x: (left + right) / 2, y: (top + bottom) / 2, scale: Math.max(scale, 0.3) });
  }

  function nodeAt({ offsetX, offsetY, pointerType }) {
    let best = null,
      nearest = pointerType === "touch" ? 24 : 12;
    for (const node of scene.nodes) {
      const distance = node.visible ? Math.hypot(node.left - offsetX, node.top - offsetY) : nearest;
      if (distance < nearest) [best, nearest] = [node, distance];
    }
    // A tap on a name means that name, even if another dot is nearer.
    return lettering.nodeAt(offsetX, offsetY) ?? best;
  }

  function hover(node) {
    if (node !== hovered) redraw();
    hovered = node;
    canvas.style.cursor = node ? "pointer" : "";
  }

  glossgraph.graphGestures(canvas, { nodeAt, hover, pan, zoom, onChoose, onOpen });

  function resize() {
    if (width === canvas.clientWidth && height === canvas.clientHeight) return redraw();
    [width, height] = [canvas.clientWidth, canvas.clientHeight];
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    return redraw();
  }
  resize();
  readColours();
  new ResizeObserver(resize).observe(canvas);
  addEventListener("themechange", readColours);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", readColours);

  function show(shown) {
    for (const node of model.nodes) node.visible = false;
    const nodes = byImportance.filter(shown.hasNode);
    const centres = [...glossgraph.grouped(nodes, ({ topic }) => topic)]
      .slice(0, 40)
      .map(([topic, members]) => {
        const [x, y] = ["x", "y"].map(
          (axis) => glossgraph.sum(members, (node) => node[axis]) / members.length,
        );
        return { topic, nodes: members, x, y };
      });
    scene = {
      ...shown,
      nodes,
      edges: shown.arranged ? [] : model.edges.filter(shown.hasEdge),
      topics: centres,
    };
    resize();
  }

  return {
    show,
    fit,
    zoom,
    pan,
    move,
    draw,
    view,
    redraw,
    spotOf,
    linesIn: lettering.linesIn,
    labels: lettering.boxes,
    namesAll() {
      draw();
      return lettering.boxes().filter(({ node }) => node).length >= scene.lit.size;
    },
    nodes: () => scene.nodes,
    lit: () => scene.lit,
    isArranged: () => Boolean(scene.arranged),
    size: () => ({ width, height }),
  };
};
