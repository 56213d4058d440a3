// Code that a student can change and run. With a `key`, their version is kept.
glossgraph.receive(
  "assets/python",
  ({ original, key, earlier = () => "", typeset, onRun = () => {}, onReset = () => {} }) => {
    const { element, button, python, storage } = glossgraph;
    const code = element("textarea", {
      "aria-label": "Python code",
      spellcheck: false,
      autocapitalize: "none",
      autocorrect: "off",
      value: (key && storage.read(key)) || original,
    });
    const output = element("div", { className: "outputs", role: "status" });
    const fit = () => {
      code.rows = Math.min(Math.max(code.value.split("\n").length, 3), 30);
    };
    const keep = () => key && storage.write(key, code.value === original ? "" : code.value);

    async function run() {
      const source = code.value;
      stop.hidden = false;
      output.replaceChildren(
        element(
          "p",
          { className: "muted small" },
          python.isReady() ? "Running…" : "Starting Python. The first time, this loads 25 MB…",
        ),
      );
      const mine = output.firstChild,
        outputs = await python.run({ source, earlier: earlier(), typeset });
      if (output.firstChild !== mine) return; // It has been run again since.
      stop.hidden = true;
      output.replaceChildren(...glossgraph.pythonOutputs(outputs, source));
      if (!outputs.length)
        output.append(element("p", { className: "muted small" }, "It ran, and printed nothing."));
      onRun(outputs);
    }

    const stop = Object.assign(
      button("Stop", () => python.stop()),
      { hidden: true },
    );
    const reset = button("Reset", () => {
      code.value = original;
      code.oninput();
      output.replaceChildren();
      onReset();
    });
    code.oninput = () => {
      fit();
      keep();
    };
    code.onkeydown = (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.shiftKey)) return;
      event.preventDefault();
      run();
    };
    fit();
    const view = element(
      "div",
      { className: "editor" },
      code,
      element("p", { className: "actions" }, button("Run", run, "primary"), stop, reset),
      output,
    );
    return { view, code, run };
  },
);
