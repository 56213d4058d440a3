// The twin of quiz/answers.py: each type of answer marks what a student gives.
glossgraph.answers = (() => {
  const { readNumber, isClose } = glossgraph.numbers;
  const { AGAIN, GOOD } = glossgraph.rules.answers;
  // The answer is not of the form that the question takes, so it counts for nothing.
  class UnreadableAnswer extends Error {}

  const verdict = (given, rating, more) => ({
    given,
    rating,
    confusedWith: null,
    isNear: false,
    mistakes: [],
    ...more,
  });

  // No text means "I don't know". A choice is given by its number.
  const TYPES = {
    choice({ options, right }, { text }) {
      const chosen = options[text - 1];
      if (!chosen) return verdict("", AGAIN);
      if (chosen.text === options[right].text) return verdict(chosen.text, GOOD);
      return verdict(chosen.text, AGAIN, { confusedWith: chosen.entry || null });
    },
    async name({ entry }, { text, gradeName }) {
      const { correct, named, isNear } = await gradeName(entry, text);
      return verdict(text, correct ? GOOD : AGAIN, { confusedWith: named, isNear });
    },
    number({ value, tolerance, traps }, { text }) {
      const readings = readNumber(text, value);
      if (text && !readings.length)
        throw new UnreadableAnswer(
          "Answer with a number or a sum, such as 0.75, 75% or sqrt(9)/4.",
        );
      if (isClose(readings, value, tolerance)) return verdict(text, GOOD);
      const mistakes = [...traps.keys()].filter((at) =>
        isClose(readings, traps[at].value, traps[at].tolerance),
      );
      return verdict(text, AGAIN, { mistakes });
    },
    rated: (_, { text, rating }) => verdict(text, rating),
  };

  return { UnreadableAnswer, mark: (question, attempt) => TYPES[question.type](question, attempt) };
})();
