// Buttons on an entry's examples and figure. Nothing more is loaded until one is pressed.
addEventListener("DOMContentLoaded", () => {
  const { element, button, load } = glossgraph;
  const article = document.querySelector("article[data-runs]");
  if (!article) return;
  const page = glossgraph.pageOf(location) ?? location.pathname.split("/").at(-1);
  const editors = [];

  // `pick` finds the code among the entry's data. The editor takes the place of what is `shown`.
  function offer(shown, name, pick, titles) {
    const open = async (isToRun) => {
      const [makeEditor, { python }] = await Promise.all([
        load("assets/python"),
        glossgraph.details({ page }),
      ]);
      if (!actions.isConnected) return;
      const onRun = () =>
        shown.forEach((each) => {
          each.hidden = true;
        });
      const onReset = () =>
        shown.forEach((each) => {
          each.hidden = name !== "figure";
        });
      const editor = (editors[name] = makeEditor({
        ...pick(python),
        typeset: python.typeset,
        key: `glossgraph-code ${glossgraph.home} ${page} ${name}`,
        onRun,
        onReset,
      }));
      actions.replaceWith(editor.view);
      if (name !== "figure") onRun();
      if (isToRun) editor.run();
      else editor.code.focus();
    };
    const actions = element(
      "p",
      { className: "actions" },
      ...titles.map((title) => button(title, () => open(title === "Run"))),
    );
    shown.at(-1).after(actions);
  }

  const runs = article.dataset.runs.split(" ");
  if (runs.includes("examples")) {
    article.querySelectorAll(".prose pre.example").forEach((block, number) =>
      offer(
        [block],
        number,
        ({ examples }) => ({
          original: examples[number],
          earlier: () =>
            examples
              .slice(0, number)
              .map((each, at) => editors[at]?.code.value ?? each)
              .join("\n"),
        }),
        ["Run", "Edit"],
      ),
    );
  }
  if (runs.includes("figure"))
    offer(
      [...article.querySelectorAll(".plot")],
      "figure",
      ({ figure }) => ({ original: figure }),
      ["Change this figure"],
    );
});
