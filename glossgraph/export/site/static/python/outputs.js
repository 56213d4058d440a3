// Shows what Python gave. The code that made it is not trusted, so a figure is rebuilt from known
// parts.
glossgraph.pythonOutputs = (() => {
  const { element } = glossgraph;
  const oneOf = (names) => new RegExp(`^(?:${names.split(/\s+/).join("|")})$`);
  const TAGS = oneOf(`figure figcaption ul li i span code svg g path rect text tspan
    math mi mn mo mrow mfrac msqrt mroot mtext mspace msub msup msubsup mover munder munderover`);
  const ATTRIBUTES = oneOf(`class role aria-\\w+ style
    d x y dy width height viewBox transform fill text-anchor shape-rendering
    mathvariant accent stretchy lspace rspace`);
  const RAMP = /^background:linear-gradient\(90deg(?:,#[\da-f]{6})+\)$/;

  function rebuilt(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (!TAGS.test(node.localName)) return "";
    const copy = document.createElementNS(node.namespaceURI, node.localName);
    for (const { name, value } of node.attributes) {
      const isHarmless = { style: RAMP, fill: /^#[\da-f]+$/ }[name]?.test(value) ?? true;
      if (ATTRIBUTES.test(name) && isHarmless) copy.setAttribute(name, value);
    }
    copy.append(...[...node.childNodes].map(rebuilt));
    return copy;
  }

  return (outputs, source) =>
    outputs.flatMap(({ text, figure, error, line }) => {
      if (figure)
        return [...element("template", { innerHTML: figure }).content.childNodes].map(rebuilt);
      if (!error) return element("pre", { tabIndex: 0 }, element("code", {}, String(text)));
      const typed = line && element("code", {}, source.split("\n")[line - 1]?.trim());
      return element(
        "p",
        { className: "error" },
        line && `Line ${line}: `,
        typed,
        line && element("br"),
        String(error),
      );
    });
})();
