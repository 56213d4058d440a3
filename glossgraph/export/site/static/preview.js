// The author's preview: loads the page again after each save, and shows what is wrong in place.
"use strict";

(async () => {
  const { element } = glossgraph;
  const { seen } = document.currentScript.dataset;

  async function showProblems() {
    const { here, elsewhere, withheld } = await (await fetch(`/preview/problems?page=${encodeURIComponent(location.pathname)}`)).json();
    for (const link of document.querySelectorAll("main a[href]")) link.classList.toggle("unpublished", withheld.includes(glossgraph.pageOf(link)));
    const list = (problems) => element("ul", {}, ...problems.map((problem) => element("li", {}, problem)));
    const others = element("details", {}, element("summary", {}, `${glossgraph.counted(elsewhere.count, "problem")} in other files`), list(elsewhere.first));
    if (here.length || elsewhere.count) {
      document.body.prepend(element("div", { className: "notice problems", role: "status" }, here.length && list(here), elsewhere.count && others));
    }
  }

  showProblems().catch(() => {});
  for (;;) {
    // A hidden tab does not wait on the server, since a browser allows only six connections to it.
    const now = document.hidden ? null : await fetch(`/preview/wait?seen=${seen}`).then((reply) => reply.text(), () => null);
    if (now === null) await new Promise((resolve) => { setTimeout(resolve, 300); });
    else if (now !== seen) return location.reload();
  }
})();
