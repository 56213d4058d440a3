// Makes an input a combobox of search results.
glossgraph.finder = (input, choose) => {
  const { element } = glossgraph;
  const list = element("ul", {
    className: "results",
    id: `${input.id}-results`,
    role: "listbox",
    "aria-label": "Results",
    hidden: true,
  });
  input.after(list);
  const attributes = {
    role: "combobox",
    autocomplete: "off",
    "aria-controls": list.id,
    "aria-expanded": false,
  };
  for (const pair of Object.entries(attributes)) input.setAttribute(...pair);
  let terms = [],
    active = 0,
    pending;

  function open(isOpen) {
    list.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
  }
  function activate(position) {
    active = position;
    [...list.children].forEach((item, each) => item.setAttribute("aria-selected", each === active));
    input.setAttribute("aria-activedescendant", `${list.id}-${active}`);
  }
  function pick(term) {
    input.value = "";
    terms = [];
    open(false);
    choose(term);
  }
  function option(term, position) {
    const definition = element("span");
    glossgraph.details(term).then((details) => {
      definition.innerHTML = details.definition;
    });
    const properties = { id: `${list.id}-${position}`, role: "option", onclick: () => pick(term) };
    return element("li", properties, element("strong", {}, term.title), definition);
  }
  async function update() {
    const query = input.value;
    const found = await glossgraph.search(query);
    if (query !== input.value) return;
    terms = found;
    const nothing = element(
      "li",
      { id: `${list.id}-0`, role: "option", "aria-disabled": true },
      "Nothing matches.",
    );
    list.replaceChildren(...(terms.length ? terms.map(option) : [nothing]));
    activate(0);
    open(query.trim() !== "" && document.activeElement === input);
  }

  input.onfocus = input.oninput = () => {
    pending = update();
  };
  if (input.value) input.oninput(); // Typed while the page was still loading.
  input.onblur = () => open(false);
  list.onmousedown = (event) => event.preventDefault(); // Keeps the focus, and so the list.
  input.onkeydown = async (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && terms.length) {
      event.preventDefault();
      activate((active + step + terms.length) % terms.length);
    } else if (event.key === "Escape") {
      open(false);
    } else if (event.key === "Enter") {
      await pending;
      if (terms.length) pick(terms[active]);
    }
  };
};
