"""Each scorer reads an export and gives, for a case, the share of the part's marks and the feedback."""

import html
import re
from decimal import Decimal
from zipfile import ZipFile

from lxml import etree

CODE = r"Problem code: (\w{4}-\w\w)(?: \((\w)\))?"


def parsed(data):
    """Without namespaces."""
    root = etree.fromstring(data)
    for element in root.iter(etree.Element):
        element.tag = etree.QName(element).localname
    return root


class Moodle:
    """The first alternative that fits decides, in binary floating point."""

    def __init__(self, paths):
        self.questions = {}
        for question in (
            each for path in paths for each in parsed(path.read_bytes()).iterfind("question[@type='cloze']")
        ):
            text = question.findtext("questiontext/text")
            self.questions[re.search(CODE, text)[1]] = re.findall(r"\{(\d+):([A-Z_]+):([^}]*)\}", text)

    @staticmethod
    def _alternatives(body):
        for each in body.split("~"):
            sign, percent, answer, feedback = re.fullmatch(r"(=)?(?:%([\d.]+)%)?([^#]*)#(.*)", each).groups()
            yield (
                1 if sign else float(percent or 0) / 100,
                html.unescape(answer),
                html.unescape(html.unescape(feedback)),
            )

    def _box(self, kind, body, typed):
        alternatives = list(self._alternatives(body))
        if kind == "NUMERICAL":
            for share, answer, feedback in alternatives:
                value, _, reach = answer.partition(":")
                if (
                    value == "*"
                    or float(value) - float(reach) - 1e-14
                    <= float(typed)
                    <= float(value) + float(reach) + 1e-14
                ):
                    return share, feedback
        chosen = [each for each in alternatives if each[1][0] in typed]
        if kind != "MULTIRESPONSE":
            return chosen[0][0], chosen[0][2]
        right = sum(each[0] for each in alternatives)
        return max(0, sum(each[0] or -1 for each in chosen) / right), " ".join(each[2] for each in chosen)

    def score(self, case):
        boxes = self.questions[case.code]
        assert len(boxes) == case.total
        own = [
            (int(weight), *self._box(kind, body, typed))
            for (weight, kind, body), typed in zip(boxes[case.first :], case.boxes, strict=False)
        ]
        return sum(w * share for w, share, _ in own) / sum(w for w, _, _ in own), " ".join(
            each[2] for each in own
        )


class Qti21:
    """An interpreter for response processing."""

    def __init__(self, path):
        with ZipFile(path) as package:
            test = parsed(package.read("test.xml"))
            items = [parsed(package.read(each.get("href"))) for each in test.iter("assessmentItemRef")]
        self.items = {re.search(CODE, "".join(each.itertext()))[1]: each for each in items}

    def _value(self, node, item, values):
        inner = [self._value(each, item, values) for each in node]
        match node.tag:
            case "variable":
                return values.get(node.get("identifier"))
            case "baseValue":
                return float(node.text) if node.get("baseType") == "float" else node.text
            case "mapResponse":
                mapping = item.find(f"responseDeclaration[@identifier='{node.get('identifier')}']/mapping")
                chosen = values.get(node.get("identifier")) or []
                total = sum(
                    float(each.get("mappedValue")) for each in mapping if each.get("mapKey") in chosen
                )
                return max(total, float(mapping.get("lowerBound")))
        operators = {
            "sum": sum,
            "and": all,
            "isNull": lambda v: v[0] is None,
            "gte": lambda v: v[0] >= v[1],
            "lte": lambda v: v[0] <= v[1],
        }
        return operators[node.tag](inner)

    def _run(self, rules, item, values):
        for rule in rules:
            if rule.tag == "setOutcomeValue":
                values[rule.get("identifier")] = self._value(rule[0], item, values)
                continue
            branch = next(
                each for each in rule if each.tag == "responseElse" or self._value(each[0], item, values)
            )
            self._run(branch[branch.tag != "responseElse" :], item, values)

    def responses(self, case):
        interactions = self.items[case.code].xpath("itemBody//*[@responseIdentifier]")
        assert len(interactions) == case.total
        for box, typed in zip(interactions[case.first :], case.boxes, strict=False):
            options = [each.get("identifier") for each in box if each.text[0] in typed]
            yield box.get("responseIdentifier"), options if len(box) else float(typed)

    def score(self, case):
        item, values = self.items[case.code], dict(self.responses(case))
        self._run(item.find("responseProcessing"), item, values)
        shown = (
            "".join(each.itertext())
            for each in item.iterfind("modalFeedback")
            if each.get("outcomeIdentifier") != "SOLUTION"
            and each.get("identifier")
            in (lambda v: v if isinstance(v, list) else [v])(values[each.get("outcomeIdentifier")])
        )
        return values["SCORE"] / case.part["points"], " ".join(shown)


class Canvas:
    """Classic's rules: every numeric range in an item is a right answer, whatever it sets the score to."""

    def __init__(self, path):
        with ZipFile(path) as package:
            quiz = parsed(
                package.read(
                    parsed(package.read("imsmanifest.xml"))
                    .find(".//resource[@type='imsqti_xmlv1p2']/file")
                    .get("href")
                )
            )
        self.groups = quiz.findall(".//section/section")
        self.items = {
            re.search(CODE, each.findtext(".//mattext")).groups(): each for each in quiz.iter("item")
        }

    def _item(self, item, typed):
        kind = item.findtext(".//fieldentry")
        feedback = {
            each.get("ident"): html.unescape(each.findtext(".//mattext"))
            for each in item.iter("itemfeedback")
        }
        if kind == "numerical_question":
            ranges = zip(item.iter("vargte"), item.iter("varlte"), strict=True)
            return float(
                any(Decimal(low.text) <= Decimal(typed[0]) <= Decimal(high.text) for low, high in ranges)
            ), feedback.get("general_incorrect_fb", "")
        right = {
            (each.get("respident"), each.text)
            for each in item.xpath(".//respcondition[setvar]//varequal[not(parent::not)]")
        }
        chosen = {
            (box.get("ident"), option.get("ident"))
            for box, letters in zip(item.iter("response_lid"), typed, strict=True)
            for option in box.iter("response_label")
            if option.findtext(".//mattext")[0] in letters
        }
        cancelled = len(chosen - right) if kind == "multiple_answers_question" else 0
        return max(0, len(chosen & right) - cancelled) / len(right), " ".join(
            feedback.get(f"{ident}_fb", "") for _, ident in chosen
        )

    def score(self, case, first):
        """`first` counts the problem's earlier questions."""
        pieces = [case.boxes] if "options" in case.part else [[each] for each in case.boxes]
        results = [
            self._item(self.items[case.code, chr(97 + first + index)], each)
            for index, each in enumerate(pieces)
        ]
        return sum(share for share, _ in results) / len(results), " ".join(said for _, said in results)


class Blackboard:
    def __init__(self, paths):
        self.questions = {}
        for line in (line for path in paths for line in path.read_text("utf-8").splitlines()):
            kind, text, *answers = line.split("\t")
            self.questions.setdefault(re.search(CODE, text)[1], []).append(
                (re.search(CODE, text)[2], kind, answers)
            )

    def score(self, case):
        boxes = sorted(self.questions[case.code], key=lambda each: each[0])
        shares = []
        for (_, kind, answers), typed in zip(boxes[case.first :], case.boxes, strict=False):
            if kind == "NUM":
                shares.append(abs(Decimal(typed) - Decimal(answers[0])) <= Decimal(answers[1]))
            else:
                shares.append(
                    {chr(65 + i) for i, each in enumerate(answers[1::2]) if each == "correct"} == set(typed)
                )
        return sum(shares) / len(shares), ""
