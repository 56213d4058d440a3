"""Question banks for Canvas: QTI 1.2, laid out as Canvas's own exports are."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from glossgraph.export.assessment.bank import Bank, decimal, inlined, typed_forms
from glossgraph.export.edition import Edition, Written
from glossgraph.export.mathjax import portable_html
from glossgraph.export.zips import zipped
from glossgraph.files import write_whole
from glossgraph.markup.html import Html, mathml
from glossgraph.model import topic_title
from glossgraph.quiz.answers import Choice, Name, Number, SelfRated
from glossgraph.quiz.question import Question

KIND = "qti"
_TYPES = {
    Choice: "multiple_choice_question",
    Name: "short_answer_question",
    Number: "numerical_question",
    SelfRated: "essay_question",
}
_RESPONSE = "response1"


def write_qti(edition: Edition, file: Path, seed: int) -> Written:
    """A bank for each topic."""
    bank = Bank(edition)
    items: dict[str, list[Element]] = defaultdict(list)
    for entry in edition.entries():
        html = portable_html(edition, entry, inlined, mathml)
        items[entry.topic] += [_item(edition, each, html) for each in bank.questions(entry, seed)]
    banks = {
        _ident(edition, topic): (f"{edition.settings.title}: {topic_title(topic)}", its_items)
        for topic, its_items in items.items()
    }
    files = {f"{ident}/{ident}.xml": _bank(ident, *each) for ident, each in banks.items()}
    write_whole(file, zipped(files | {"imsmanifest.xml": _manifest(edition, list(banks))}, KIND))
    return Written(sum(map(len, items.values())), bank.notes)


def _ident(edition: Edition, *names: str) -> str:
    """The same in every export, so that Canvas can update what it imported before."""
    named = repr((edition.settings.id or edition.settings.title, *names))
    return "g" + hashlib.sha256(named.encode()).hexdigest()[:32]


def _add(parent: Element, path: str, text: str | None = None, **attributes: str) -> Element:
    """A chain of new elements. The last has the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib.update({key.rstrip("_"): value for key, value in attributes.items()})
    return parent


def _describe(metadata: Element, **fields: str) -> None:
    for label, value in fields.items():
        field = _add(metadata, "qtimetadatafield")
        _add(field, "fieldlabel", label)
        _add(field, "fieldentry", value)


def _manifest(edition: Edition, idents: Sequence[str]) -> bytes:
    namespace = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    manifest = Element("manifest", identifier=_ident(edition), xmlns=namespace)
    metadata = _add(manifest, "metadata")
    _add(metadata, "schema", "IMS Content")
    _add(metadata, "schemaversion", "1.1.3")
    _add(manifest, "organizations")
    resources = _add(manifest, "resources")
    for ident in idents:
        resource = _add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2")
        _add(resource, "file", href=f"{ident}/{ident}.xml")
    return _xml(manifest)


def _bank(ident: str, title: str, items: Sequence[Element]) -> bytes:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    bank = _add(root, "objectbank", ident=ident)
    _describe(_add(bank, "qtimetadata"), bank_title=title)
    bank.extend(items)
    return _xml(root)


def _xml(root: Element) -> bytes:
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, "unicode").encode()


def _item(edition: Edition, question: Question, html: Html) -> Element:
    ident = _ident(edition, question.entry, question.kind, question.card)
    # Canvas may show a title to students, so it must not name the answer.
    item = Element("item", ident=ident, title=f"{question.kind.capitalize()} {ident[1:7]}")
    metadata = _add(item, "itemmetadata/qtimetadata")
    _describe(metadata, question_type=_TYPES[type(question.key)], points_possible="1")
    presentation = _add(item, "presentation")
    prompt = f"<div>{html.render(question.blocks)}</div>"
    _add(presentation, "material/mattext", prompt, texttype="text/html")
    _add_response(presentation, question, html)

    marking = _add(item, "resprocessing")
    score = {"maxvalue": "100", "minvalue": "0", "varname": "SCORE", "vartype": "Decimal"}
    _add(marking, "outcomes/decvar", **score)
    always = _add(marking, "respcondition", continue_="Yes")
    _add(always, "conditionvar/other")
    _add(always, "displayfeedback", feedbacktype="Response", linkrefid="general_fb")
    if_right = _add(marking, "respcondition", continue_="No")
    _add_condition(_add(if_right, "conditionvar"), edition, question)
    if not question.self_graded:
        _add(if_right, "setvar", "100", action="Set", varname="SCORE")
    feedback = _add(item, "itemfeedback", ident="general_fb")
    explanation = html.render(question.explanation)
    _add(feedback, "flow_mat/material/mattext", explanation, texttype="text/html")
    return item


def _add_response(presentation: Element, question: Question, html: Html) -> None:
    tag = "response_lid" if question.options else "response_str"
    response = _add(presentation, tag, ident=_RESPONSE, rcardinality="Single")
    if question.options:
        choices = _add(response, "render_choice")
        for number, option in enumerate(question.options, 1):
            label = _add(choices, "response_label", ident=str(number))
            _add(label, "material/mattext", html.render(option.shown), texttype="text/html")
    else:
        kind = {"fibtype": "Decimal"} if isinstance(question.key, Number) else {}
        _add(_add(response, "render_fib", **kind), "response_label", ident="answer1")


def _add_condition(condition: Element, edition: Edition, question: Question) -> None:
    match key := question.key:
        case Choice():
            _add(condition, "varequal", str(key.right + 1), respident=_RESPONSE)
        case Name():
            for name in typed_forms(edition.term(key.entry)):
                _add(condition, "varequal", name, respident=_RESPONSE)
        case Number():
            either = _add(condition, "or")
            _add(either, "varequal", decimal(key.value), respident=_RESPONSE)
            within = _add(either, "and")
            _add(within, "vargte", decimal(key.value - key.tolerance), respident=_RESPONSE)
            _add(within, "varlte", decimal(key.value + key.tolerance), respident=_RESPONSE)
        case SelfRated():
            _add(condition, "other")
