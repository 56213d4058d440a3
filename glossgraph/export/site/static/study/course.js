// Joins the catalogue to what studying needs of it, and opens the student's progress.
glossgraph.studyCourse = glossgraph.remembered(async () => {
  const { load, grading, remembered } = glossgraph;
  const [course, rows] = await Promise.all([glossgraph.catalogue(), load("assets/study")]);
  course.terms.forEach((term, position) => {
    const [subject, trace, dependants, requires, kinds, written] = rows.terms[position];
    const cardsOf = (kind) => (kind === "written" ? written : [rows.cards[kind]]);
    Object.assign(term, {
      subject,
      trace,
      dependants,
      written,
      requires: requires.map((each) => course.terms[each].id),
      askable: rows.kinds[kinds].flatMap((kind) => cardsOf(kind).map((card) => ({ kind, card }))),
    });
  });

  const wordsOfText = new Set();
  const grader = remembered(async () => {
    const { names, standsFor } = await load("assets/names");
    return {
      standsFor: new Map(standsFor),
      gradeName: grading.nameGrader(names, (word) => wordsOfText.has(word)),
    };
  });

  async function grade(entryId, answer) {
    const lookUp = async (word) => (await glossgraph.hasWord(word)) && wordsOfText.add(word);
    const [{ gradeName, standsFor }] = await Promise.all([
      grader(),
      ...grading.wordsToLookUp(answer).map(lookUp),
    ]);
    const graded = gradeName(entryId, answer);
    return standsFor.get(graded.named) === entryId ? grading.grade(true) : graded;
  }

  const questionsOn = remembered(async (term) =>
    (await glossgraph.details(term)).questions.map((question, number) => ({
      options: [],
      ...question,
      entry: term.id,
      number,
    })),
  );

  const identities = glossgraph.identity.identities(course);
  return {
    ...course,
    identities,
    grade,
    prepareToGrade: grader,
    questionsOn,
    details: glossgraph.details,
  };
});

glossgraph.receive(
  "assets/studying",
  glossgraph.remembered(async () => glossgraph.openStudent(await glossgraph.studyCourse())),
);
