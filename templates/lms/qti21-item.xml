{% from "lms/pieces.html" import lists, reference, solution, statement %}
<?xml version="1.0" encoding="UTF-8"?>
<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.imsglobal.org/xsd/imsqti_v2p1 http://www.imsglobal.org/xsd/imsqti_v2p1.xsd" identifier="{{ name }}" title="{{ question.title }}" xml:lang="{{ language }}" adaptive="false" timeDependent="false" toolName="Slopewise">
{% set boxes = question.boxes %}
{% for box in boxes %}
<responseDeclaration identifier="RESPONSE{{ loop.index }}" cardinality="{{ 'multiple' if box.kind == 'multiple' else 'single' }}" baseType="{{ 'float' if box.kind == 'number' else 'identifier' }}"><correctResponse>{% if box.key %}<value>{{ box.key }}</value>{% endif %}{% for option in box.options if option.is_right %}<value>{{ option.letter }}{{ box.number }}</value>{% endfor %}</correctResponse>
{% if box.options %}<mapping lowerBound="0" defaultValue="0">{% for option in box.options %}<mapEntry mapKey="{{ option.letter }}{{ box.number }}" mappedValue="{{ plain(box.worth(option)) }}"/>{% endfor %}</mapping>{% endif %}</responseDeclaration>
{% endfor %}
<outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float" normalMaximum="{{ plain(question.points) }}"><defaultValue><value>0</value></defaultValue></outcomeDeclaration>
<outcomeDeclaration identifier="MAXSCORE" cardinality="single" baseType="float"><defaultValue><value>{{ plain(question.points) }}</value></defaultValue></outcomeDeclaration>
<outcomeDeclaration identifier="SOLUTION" cardinality="single" baseType="identifier"/>
{% for box in boxes %}
<outcomeDeclaration identifier="FEEDBACK{{ box.number }}" cardinality="{{ 'multiple' if box.kind == 'multiple' else 'single' }}" baseType="identifier"/>
{% endfor %}
<itemBody><div>
{{ statement(question, words, "") }}
{% for part in question.parts %}
<p>{{ part.letter }} {{ part.prompt | safe }}{% if part.kind not in ("choice", "matching") %} ({{ part.hint }}){% endif %}</p>
{{ lists(part) }}
{% for box in part.boxes %}
{% if box.kind == "number" %}
<p>{{ box.label | safe }} <textEntryInteraction responseIdentifier="RESPONSE{{ box.number }}" expectedLength="10"/></p>
{% elif part.kind == "matching" %}
<p>{{ box.label }} <inlineChoiceInteraction responseIdentifier="RESPONSE{{ box.number }}" shuffle="false">{% for option in box.options %}<inlineChoice identifier="{{ option.letter }}{{ box.number }}">{{ option.letter }}</inlineChoice>{% endfor %}</inlineChoiceInteraction></p>
{% else %}
<choiceInteraction responseIdentifier="RESPONSE{{ box.number }}" shuffle="false" maxChoices="{{ 0 if box.kind == 'multiple' else 1 }}">{% for option in box.options %}<simpleChoice identifier="{{ option.letter }}{{ box.number }}">{{ option.letter }}. {{ phrase(option.text) | safe }}</simpleChoice>{% endfor %}</choiceInteraction>
{% endif %}
{% endfor %}
{% endfor %}
{{ reference(question, words) }}
</div></itemBody>
<responseProcessing>
<setOutcomeValue identifier="SCORE"><baseValue baseType="float">0</baseValue></setOutcomeValue>
<setOutcomeValue identifier="SOLUTION"><baseValue baseType="identifier">shown</baseValue></setOutcomeValue>
{# Only numbers and finished markup go in here. Passing each through escaping took a third of an export. #}
{% autoescape false %}
{% set add, added = '<setOutcomeValue identifier="SCORE"><sum><variable identifier="SCORE"/>', "</sum></setOutcomeValue>" %}
{% for box in boxes %}
{% set response = '<variable identifier="RESPONSE%d"/>' % box.number %}
{% set tell = '<setOutcomeValue identifier="FEEDBACK%d">' % box.number %}
{% if box.options %}
{{ add }}<mapResponse identifier="RESPONSE{{ box.number }}"/>{{ added }}{{ tell }}{{ response }}</setOutcomeValue>
{% else %}
<responseCondition><responseIf><isNull>{{ response }}</isNull>{{ tell }}<baseValue baseType="identifier">blank</baseValue></setOutcomeValue></responseIf>
{% for number, low, high, points, _ in replies[box.number] %}
<responseElseIf><and><gte>{{ response }}<baseValue baseType="float">{{ low }}</baseValue></gte><lte>{{ response }}<baseValue baseType="float">{{ high }}</baseValue></lte></and>{% if points %}{{ add }}<baseValue baseType="float">{{ points }}</baseValue>{{ added }}{% endif %}{{ tell }}<baseValue baseType="identifier">reply{{ number }}</baseValue></setOutcomeValue></responseElseIf>
{% endfor %}
<responseElse>{{ tell }}<baseValue baseType="identifier">other</baseValue></setOutcomeValue></responseElse></responseCondition>
{% endif %}
{% endfor %}
</responseProcessing>
{% for part in question.parts %}
{% for box in part.boxes %}
{% set place = part.letter ~ (" " ~ box.label if part.boxes | length > 1 else "") %}
{% set shown = 'outcomeIdentifier="FEEDBACK%d"' % box.number %}
{% for number, _, _, _, feedback in replies[box.number] %}<modalFeedback {{ shown }} identifier="reply{{ number }}" showHide="show"><p>{{ place }} {{ feedback }}</p></modalFeedback>
{% endfor %}
{% if box.replies %}<modalFeedback {{ shown }} identifier="other" showHide="show"><p>{{ place }} {{ words.wrong | e }}</p></modalFeedback>{% endif %}
{% for option in box.options %}<modalFeedback {{ shown }} identifier="{{ option.letter }}{{ box.number }}" showHide="show"><p>{{ place }} {{ option.letter }}: {{ option.feedback }}</p></modalFeedback>
{% endfor %}
{% endfor %}
{% endfor %}
{% endautoescape %}
<modalFeedback outcomeIdentifier="SOLUTION" identifier="shown" showHide="show">{{ solution(question, words, "") }}</modalFeedback>
</assessmentItem>
