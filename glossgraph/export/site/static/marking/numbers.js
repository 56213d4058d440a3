// The twin of quiz/numbers.py: is a typed number right?
glossgraph.numbers = (() => {
  const { evaluate } = glossgraph.arithmetic;
  const { LONGEST, NAMED, UNIT, MIXED, DIGITS } = glossgraph.rules.numbers;

  function inPlainCharacters(answer) {
    const typed = answer
      .trim()
      .replace(/[⁰¹²³⁴-⁹⁺⁻]+/g, "^($&)")
      .replace(/(?<=\d)(?=[¼-¾⅐-⅞])/g, " ")
      .normalize("NFKC");
    return typed
      .replace(/(?<=\d) ?M$/, " million")
      .replace(/(?<=\d)B$/, " billion")
      .replace(/(?<=\d) K$/, "")
      .toLowerCase()
      .replaceAll("per cent", "percent")
      .replace(/[−–]/g, "-")
      .replaceAll("⁄", "/")
      .replaceAll("[", "(")
      .replaceAll("]", ")");
  }

  function spellings(typed) {
    const ungrouped = (group, point) =>
      typed.replace(DIGITS, (number) => {
        const isAmbiguous =
          group === "." && !number.includes(",") && number.split(".").length === 2;
        const isGrouped = new RegExp(
          `^[1-9]\\d{0,2}(?:[${group}]\\d{3})+(?:[${point}]\\d+)?$`,
        ).test(number);
        return isGrouped && !isAmbiguous
          ? number.replaceAll(group, "").replace(point, ".")
          : number;
      });
    return [typed.replaceAll(",", "."), ungrouped(",", "."), ungrouped(".", ",")];
  }

  function readNumber(answer, expected) {
    if (answer.length > LONGEST) return [];
    const typed = inPlainCharacters(answer)
      .replace(NAMED, "")
      .replace(MIXED, "($1+$2/$3)")
      .replace(/(?<=\d)[ '](?=\d{3}\b)/g, "");
    const values = [...new Set(spellings(typed))]
      .map((spelling) => evaluate(spelling) ?? evaluate(spelling.replace(UNIT, "")))
      .filter((value) => value !== null);
    const inPerCent = /(?:%|percent)$/.test(typed) && Math.abs(expected) > 1;
    return inPerCent ? [...values, ...values.map((value) => 100 * value)] : values;
  }

  function isClose(readings, expected, tolerance) {
    const rounding = 1e-9 * Math.max(Math.abs(expected), 1e-3);
    return readings.some((value) => Math.abs(value - expected) <= tolerance + rounding);
  }

  return { readNumber, isClose };
})();
