// The header's search and theme switch, and definitions previewed on hover or focus.
glossgraph.pageOf = (link) => link?.pathname.match(/\/entries\/([\w-]+)\.html$/)?.[1];

if (!glossgraph.alone)
  addEventListener("DOMContentLoaded", () => {
    const { element, storage } = glossgraph;
    const search = document.getElementById("search");
    glossgraph.finder(search, (term) => {
      location.href = glossgraph.address(term);
    });

    document.getElementById("theme").onclick = () => {
      const page = document.documentElement;
      const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      page.dataset.theme = (page.dataset.theme ?? system) === "dark" ? "light" : "dark";
      storage.write("glossgraph-theme", page.dataset.theme);
      dispatchEvent(new Event("themechange"));
    };

    const preview = element("div", {
      className: "preview",
      id: "preview",
      role: "tooltip",
      hidden: true,
    });
    document.querySelector("main").append(preview);
    let current, timer;

    function hide() {
      current?.removeAttribute("aria-describedby");
      current = null;
      preview.hidden = true;
    }

    async function show(link, page) {
      const { title, definition } = await glossgraph.details({ page });
      if (current !== link || !definition) return;
      preview.innerHTML = `<strong>${title}</strong>${definition}`;
      preview.hidden = false;
      link.setAttribute("aria-describedby", "preview");
      const box = link.getBoundingClientRect();
      const fitsBelow = box.bottom + preview.offsetHeight + 8 < innerHeight;
      const left = Math.min(
        box.left,
        document.documentElement.clientWidth - preview.offsetWidth - 8,
      );
      preview.style.left = `${scrollX + Math.max(left, 8)}px`;
      preview.style.top = `${scrollY + (fitsBelow ? box.bottom + 6 : box.top - preview.offsetHeight - 6)}px`;
    }

    function consider({ target, pointerType }) {
      const link = target.closest("main a[href]:not([target], .button, dt a)");
      clearTimeout(timer);
      if (preview.contains(target) || (link && link === current && !preview.hidden)) return;
      const page = glossgraph.pageOf(link);
      if (!page || pointerType === "touch") {
        timer = setTimeout(hide, 120); // Time for the pointer to cross onto the preview.
        return;
      }
      hide();
      current = link;
      timer = setTimeout(show, 200, link, page);
    }

    document.addEventListener("pointerover", consider);
    document.addEventListener("focusin", consider);
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape") hide();
      if (event.key === "/" && !event.target.matches("input, textarea, select")) {
        event.preventDefault();
        search.focus();
      }
    });

    // The graph and the quiz keep their state after the #, so this link must leave it alone.
    document.querySelector(".skip").onclick = (event) => {
      event.preventDefault();
      glossgraph.part("main").focus();
    };

    // Paper cannot be unfolded.
    addEventListener("beforeprint", () => {
      const folded = document.querySelectorAll("article details:not([open])");
      for (const each of folded) each.open = true;
      addEventListener(
        "afterprint",
        () =>
          folded.forEach((each) => {
            each.open = false;
          }),
        { once: true },
      );
    });
  });
