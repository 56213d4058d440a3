// Turns the mouse and fingers into panning, zooming and choosing.
glossgraph.graphGestures = (canvas, { nodeAt, hover, pan, zoom, onChoose, onOpen }) => {
  const DOUBLE_CLICK_MS = 450;
  const pointers = new Map();
  const between = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  let travelled = 0,
    lastClick = null;

  canvas.onpointerdown = (event) => {
    travelled = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    canvas.setPointerCapture(event.pointerId);
  };

  canvas.onpointermove = (event) => {
    const before = pointers.get(event.pointerId),
      now = [event.offsetX, event.offsetY];
    if (!before) return hover(nodeAt(event));
    pointers.set(event.pointerId, now);
    const other = [...pointers.values()].find((point) => point !== now);
    travelled += between(before, now);
    pan((before[0] - now[0]) / pointers.size, (before[1] - now[1]) / pointers.size);
    return (
      other &&
      zoom(
        between(now, other) / (between(before, other) || 1),
        (now[0] + other[0]) / 2,
        (now[1] + other[1]) / 2,
      )
    );
  };

  // The first click of two changes the picture, so the second is about whatever the first was on.
  function click(event) {
    const point = [event.clientX, event.clientY];
    if (
      lastClick?.node &&
      event.timeStamp - lastClick.time < DOUBLE_CLICK_MS &&
      between(point, lastClick.point) < 8
    )
      return onOpen(lastClick.node);
    lastClick = { node: nodeAt(event), point, time: event.timeStamp };
    return lastClick.node && onChoose(lastClick.node);
  }

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (pointers.delete(event.pointerId) && travelled < 6 && event.type === "pointerup")
      click(event);
  };
  canvas.onpointerleave = () => hover(null);

  // A wheel may count in lines rather than pixels, and a touchpad's pinch comes with Ctrl.
  function wheelSpeed({ deltaMode, ctrlKey }) {
    if (deltaMode) return 0.05;
    return ctrlKey ? 0.01 : 0.002;
  }

  canvas.addEventListener(
    "wheel",
    (event) => {
      // In a frame, the wheel is for the page around it.
      if (top !== window && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoom(Math.exp(-event.deltaY * wheelSpeed(event)), event.offsetX, event.offsetY);
    },
    { passive: false },
  );
};
