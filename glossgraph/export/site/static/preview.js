// The author's preview: follows each save, and shows what is wrong in place.
"use strict";

(async () => {
  const { element } = glossgraph;
  const page = encodeURIComponent(location.pathname.replace(/\/$/, "/index.html"));
  let { seen } = document.currentScript.dataset;

  async function showProblems() {
    const { here, elsewhere, withheld } = await (
      await fetch(`/preview/problems?page=${page}`)
    ).json();
    for (const link of document.querySelectorAll("main a[href]"))
      link.classList.toggle("unpublished", withheld.includes(glossgraph.pageOf(link)));
    const list = (problems) =>
      element("ul", {}, ...problems.map((problem) => element("li", {}, problem)));
    const others = element(
      "details",
      {},
      element("summary", {}, `${glossgraph.counted(elsewhere.count, "problem")} in other files`),
      list(elsewhere.first),
    );
    document.querySelector(".problems")?.remove();
    if (here.length || elsewhere.count) {
      document.body.prepend(
        element(
          "div",
          { className: "notice problems", role: "status" },
          here.length && list(here),
          elsewhere.count && others,
        ),
      );
    }
  }

  // An entry's text is put in place, which is quicker than loading the page and keeps its scroll.
  function swapIn(html) {
    const fresh = new DOMParser().parseFromString(html, "text/html");
    const style = (each) => each.querySelector("link[rel=stylesheet]")?.getAttribute("href");
    if (
      !fresh.querySelector("article") ||
      !document.querySelector("article") ||
      style(fresh) !== style(document)
    )
      return false;
    for (const part of ["title", "article", "aside"])
      document.querySelector(part).replaceWith(fresh.querySelector(part));
    document.body.className = fresh.body.className;
    seen = fresh.querySelector("[data-seen]").dataset.seen;
    glossgraph.forget();
    return true;
  }

  const pause = (milliseconds) =>
    new Promise((resolve) => {
      setTimeout(resolve, milliseconds);
    });
  showProblems().catch(() => {});
  for (;;) {
    // A hidden tab does not wait on the server, since a browser allows only six connections to it.
    const html = document.hidden
      ? null
      : await fetch(`/preview/wait?seen=${seen}&page=${page}`).then(
          (reply) => reply.text(),
          () => null,
        );
    if (html === null) await pause(300);
    else if (html && !swapIn(html)) return location.reload();
    else if (html) showProblems().catch(() => {});
  }
})();
