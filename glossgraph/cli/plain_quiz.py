"""A quiz on standard input and output, an answer a line."""

import contextlib
import sys

from glossgraph.cli.output import has_colour, note, print_lines, say, width
from glossgraph.errors import GlossgraphError
from glossgraph.markup.terminal import spoken, styled
from glossgraph.quiz.answers import AGAIN, RATINGS, UnreadableAnswer
from glossgraph.quiz.question import Question
from glossgraph.study.sitting import Sitting
from glossgraph.study.student import SITTING_LENGTH, Student
from glossgraph.views import quiz as views
from glossgraph.views.entry import body, connections

_TYPED_RATINGS = {"": AGAIN} | {str(rating): rating for rating in RATINGS}
_HINT = "Empty line: don't know.  !: overrule the last verdict.  :help: more.  :q: stop."
_HELP = """These act on the question that you last answered:
  ?           read its entry
  !           overrule the verdict on a typed answer
  :keep       count your wording as right, now and from now on
  :undo       take the answer back
  :flag       mark the question as wrong or unfair; it is not asked again
  :star       ask about its entry sooner
  :skip       I know this entry; do not ask about it
  :note TEXT  keep a note on its entry
And on the one that is waiting:
  :later      come back to it at the end
  :q          stop"""


class _Stop(Exception):
    """The student has had enough."""


class _QuestionChanged(Exception):
    """The question that was shown is no longer the one that is waiting."""


class PlainQuiz:
    def __init__(self, student: Student, sitting: Sitting) -> None:
        self._student, self._sitting = student, sitting
        self._is_prepared = False

    def run(self, offer_more: bool) -> None:
        sitting = self._sitting
        if sitting.next() is None:
            raise GlossgraphError(
                " ".join(["No fair question can be made from these entries.", *sitting.notes])
            )
        note(_HINT)
        with contextlib.suppress(_Stop, KeyboardInterrupt):
            while True:
                with contextlib.suppress(_QuestionChanged):
                    if question := sitting.next():
                        self._ask(question)
                    elif not self._goes_on(offer_more):
                        break
        self._student.close()
        print_lines([[], *views.report(self._student, sitting, width())])
        if sitting.mock and sys.stdin.isatty():
            with contextlib.suppress(_Stop, KeyboardInterrupt):
                self._appeals()

    def _goes_on(self, offer_more: bool) -> bool:
        sitting = self._sitting
        if offer_more:
            if self._read("Go on, weakest first? [y/N] ").lower() in ("y", "yes"):
                sitting.extend(SITTING_LENGTH)
        elif sitting.can_overrule() and not sitting.results[-1].correct and sys.stdin.isatty():
            self._read("Enter to finish, or ! to overrule > ")
        return sitting.next() is not None  # An overrule may have brought a question back.

    def _appeals(self) -> None:
        sitting = self._sitting
        while number := self._line("A question's number to overrule it, or Enter to finish > "):
            try:
                verdict = sitting.overrule(int(number) if number.isdecimal() else 0).correct
                right = sum(result.correct for result in sitting.results)
                score = f"{right} of {len(sitting.results)} right"
                say(f"It now counts as {'right' if verdict else 'wrong'}: {score}.")
            except UnreadableAnswer as error:
                say(str(error))

    def _ask(self, question: Question) -> None:
        sitting = self._sitting
        while sitting.notes:
            note(sitting.notes.pop(0))
        heading = [styled(views.progress(sitting), "heading")]
        print_lines([[], heading, *views.question(question, width())])
        given = self._read("> ")
        if question.self_graded:
            print_lines([[], *views.blocks(question.explanation, width()), []])
        while True:
            try:
                rating = None
                if question.self_graded:
                    typed = self._read("How did you do? 1 Again, 2 Hard, 3 Good, 4 Easy > ")
                    rating = _TYPED_RATINGS.get(typed)
                result = sitting.answer(given, rating)
                if not result.try_again:
                    break
                say(result.explanation)
            except UnreadableAnswer as error:
                say(str(error))
            given = given if question.self_graded else self._read("> ")
        saved = [[styled("Saved.", "muted")]]
        own_note = self._student.note(question.entry)
        print_lines(saved if sitting.mock else views.feedback(result, width(), own_note) or saved)

    def _line(self, prompt: str) -> str:
        print(prompt, end="", flush=True)
        if not self._is_prepared:
            self._student.prepare()
            self._is_prepared = True
        line = sys.stdin.readline()
        if not line or not sys.stdin.isatty():
            say(line.strip())
        if not line or line.strip() == ":q":
            raise _Stop
        return line.strip()

    def _read(self, prompt: str) -> str:
        """The next line that is not a command."""
        while True:
            line = self._line(prompt)
            if self._sitting.seconds_left == 0:
                raise _Stop
            if line not in ("?", "!") and not (line[:1] == ":" and line[1:2].isalpha()):
                return line
            command, _, text = line.partition(" ")
            try:
                say(self._obey(command, text))
            except UnreadableAnswer as error:
                say(str(error))

    def _obey(self, command: str, text: str) -> str:
        sitting, student = self._sitting, self._student
        if command == ":later" and sitting.question:
            sitting.later()
            raise _QuestionChanged
        if command == ":undo":
            sitting.undo()
            say("The last answer is taken back.")
            raise _QuestionChanged
        if command == "!":
            verdict = "right" if sitting.overrule().correct else "wrong"
            return f"The last answer now counts as {verdict}."
        if command == ":keep":
            return f"“{sitting.accept().given}” now counts as right, and will from now on."
        if command not in ("?", ":flag", ":star", ":skip", ":note"):
            return _HELP
        if not sitting.results:
            return "That acts on the question last answered, and there is none yet."
        last = sitting.results[-1].question
        # In a mock exam, its entry's name might be the answer.
        title = "Its entry" if sitting.mock else spoken(student.glossary.term(last.entry).title)
        match command:
            case "?" if sitting.mock:
                return "There is no entry to open yet."
            case "?":
                entry = student.glossary.entry(last.entry)
                print_lines([[], *body(entry, width(), has_colour()), *connections(entry, width())])
                return ""
            case ":flag":
                sitting.flag(last)
                return "The last question is flagged, and will not be asked again."
            case ":note":
                return f"{title}: {student.note(last.entry, text or None) or 'no note.'}"
        return views.toggled(title, command[1:], student.toggle(last.entry, command[1:]))
