// The twin of quiz/arithmetic.py: work out an answer such as 49/(20+4). Nothing is handed to eval.
glossgraph.arithmetic = (() => {
  const { CONSTANTS, SCALES, TOKEN, DEEPEST } = glossgraph.rules.arithmetic;
  const FUNCTIONS = {
    sqrt: Math.sqrt,
    "√": Math.sqrt,
    exp: Math.exp,
    ln: Math.log,
    log2: Math.log2,
    log10: Math.log10,
    abs: Math.abs,
  };
  const STARTS_A_FACTOR = ["(", ...Object.keys(FUNCTIONS), ...Object.keys(CONSTANTS)];
  // A fault anywhere becomes NaN, which no later step turns back into a number.
  const finite = (value) => (Number.isFinite(value) ? value : NaN);

  // Null if it is not arithmetic, or has no value.
  function evaluate(expression) {
    const tokens = [...expression.matchAll(TOKEN)].map((match) => match[1]).reverse();
    const take = (...wanted) => (wanted.includes(tokens.at(-1)) ? tokens.pop() : "");

    function sum(depth) {
      let value = product(depth);
      for (let sign; (sign = take("+", "-"));) value += product(depth) * (sign === "+" ? 1 : -1);
      return value;
    }

    function product(depth) {
      let value = signed(depth);
      while (!Number.isNaN(value)) {
        if (take("*", "×", "·", "x")) value *= signed(depth);
        else if (take("/", "÷")) value = finite(value / signed(depth));
        else if (STARTS_A_FACTOR.includes(tokens.at(-1))) value *= power(depth);
        else break;
      }
      return value;
    }

    function signed(depth) {
      if (depth > DEEPEST) return NaN;
      const sign = take("+", "-");
      return sign ? signed(depth + 1) * (sign === "+" ? 1 : -1) : power(depth);
    }

    function power(depth) {
      let value = atom(depth);
      if (!Number.isNaN(value) && take("^", "**")) value = finite(value ** signed(depth + 1));
      return value * (SCALES[take(...Object.keys(SCALES))] ?? 1);
    }

    function atom(depth) {
      const token = (depth <= DEEPEST && tokens.pop()) || "";
      if (Object.hasOwn(FUNCTIONS, token)) return finite(FUNCTIONS[token](atom(depth + 1)));
      if (Object.hasOwn(CONSTANTS, token)) return CONSTANTS[token];
      if (token !== "(") return token ? Number(token) : NaN;
      const value = sum(depth + 1);
      return take(")") ? value : NaN;
    }

    const value = sum(0);
    return !tokens.length && Number.isFinite(value) ? value : null;
  }

  return { evaluate };
})();
