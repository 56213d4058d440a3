// One Python for the page, started by the first Run and ended by Stop.
glossgraph.python = (() => {
  let starting = null,
    finish = null,
    hasRun = false;

  async function start() {
    const { version, worker: source, code } = await glossgraph.load("assets/code");
    const parts = await Promise.all(
      ["core", "libraries"].map((part) => glossgraph.loadLasting(`python/${part}-${version}`)),
    );
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, {
      type: "module",
    });
    worker.postMessage({ files: Object.assign({}, ...parts), code });
    worker.onmessage = ({ data }) =>
      data.broken
        ? stop(`Python has stopped: ${data.broken}`)
        : finish?.(glossgraph.parsed(data.outputs) ?? []);
    worker.onerror = () => stop("Python cannot start in this browser.");
    return worker;
  }

  function stop(why = "Stopped.") {
    starting?.then(
      (worker) => worker.terminate(),
      () => {},
    );
    [starting, hasRun] = [null, false];
    finish?.([{ error: why }]);
  }

  // Gives the outputs, as runner/scratch.py does, but with each plot as a `figure` in HTML.
  function run({ source, earlier = "", typeset = {} }) {
    if (finish) stop();
    return new Promise((resolve) => {
      const mine = (starting ??= start());
      finish = (outputs) => {
        [finish, hasRun] = [null, Boolean(starting)];
        resolve(outputs);
      };
      mine.then(
        (worker) => mine === starting && worker.postMessage({ source, earlier, typeset }),
        () => stop("Python could not be loaded."),
      );
    });
  }

  return { run, stop, isReady: () => hasRun };
})();
