// Over HTTPS, asks the service worker to keep a whole copy of the site.
glossgraph.offline = (() => {
  const isPossible =
    !glossgraph.alone &&
    (location.protocol === "https:" || location.hostname === "localhost") &&
    origin !== "null";

  // Gives {state: "kept" | "large" | "failed", megabytes}, or null where there can be no copy.
  async function keep(evenIfLarge = false) {
    if (!isPossible || !navigator.serviceWorker) return null;
    if (!(await navigator.serviceWorker.register(`${glossgraph.root}offline.js`).catch(() => null)))
      return null;
    const { active } = await navigator.serviceWorker.ready;
    const { port1, port2 } = new MessageChannel();
    active.postMessage({ evenIfLarge, savesData: Boolean(navigator.connection?.saveData) }, [
      port2,
    ]);
    return new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
    });
  }

  if (isPossible) {
    addEventListener("load", () => {
      // From file://, a browser refuses a manifest.
      document.head.append(
        glossgraph.element("link", { rel: "manifest", href: `${glossgraph.root}app.webmanifest` }),
      );
      setTimeout(keep, 1000);
    });
  }
  return { keep };
})();
