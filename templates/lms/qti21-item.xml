{% from "lms/pieces.html" import lists, reference, solution, statement %}
{% macro tell(box, identifier) %}<setOutcomeValue identifier="FEEDBACK{{ box }}"><baseValue baseType="identifier">{{ identifier }}</baseValue></setOutcomeValue>{% endmacro %}
{% macro add() %}<setOutcomeValue identifier="SCORE"><sum><variable identifier="SCORE"/>{{ caller() }}</sum></setOutcomeValue>{% endmacro %}
{% macro feedback(box, identifier, place, text) %}<modalFeedback outcomeIdentifier="FEEDBACK{{ box }}" identifier="{{ identifier }}" showHide="show"><p>{{ place | safe }} {{ text | safe }}</p></modalFeedback>{% endmacro %}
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
{% for box in boxes %}
{% set response %}<variable identifier="RESPONSE{{ box.number }}"/>{% endset %}
{% if box.options %}
{% call add() %}<mapResponse identifier="RESPONSE{{ box.number }}"/>{% endcall %}
<setOutcomeValue identifier="FEEDBACK{{ box.number }}">{{ response }}</setOutcomeValue>
{% else %}
<responseCondition><responseIf><isNull>{{ response }}</isNull>{{ tell(box.number, "blank") }}</responseIf>
{% for reply in box.replies %}
<responseElseIf><and><gte>{{ response }}<baseValue baseType="float">{{ plain(reply.low) }}</baseValue></gte><lte>{{ response }}<baseValue baseType="float">{{ plain(reply.high) }}</baseValue></lte></and>{% if reply.credit %}{% call add() %}<baseValue baseType="float">{{ plain(box.worth(reply)) }}</baseValue>{% endcall %}{% endif %}<setOutcomeValue identifier="FEEDBACK{{ box.number }}"><baseValue baseType="identifier">reply{{ loop.index }}</baseValue></setOutcomeValue></responseElseIf>
{% endfor %}
<responseElse>{{ tell(box.number, "other") }}</responseElse></responseCondition>
{% endif %}
{% endfor %}
</responseProcessing>
{% for part in question.parts %}
{% for box in part.boxes %}
{% set place = part.letter ~ (" " ~ box.label if part.boxes | length > 1 else "") %}
{% for reply in box.replies %}<modalFeedback outcomeIdentifier="FEEDBACK{{ box.number }}" identifier="reply{{ loop.index }}" showHide="show"><p>{{ place | safe }} {{ reply.feedback | safe }}</p></modalFeedback>
{% endfor %}
{% if box.replies %}{{ feedback(box.number, "other", place, words.wrong | e) }}{% endif %}
{% for option in box.options %}{{ feedback(box.number, option.letter ~ box.number, place ~ " " ~ option.letter ~ ":", option.feedback) }}
{% endfor %}
{% endfor %}
{% endfor %}
<modalFeedback outcomeIdentifier="SOLUTION" identifier="shown" showHide="show">{{ solution(question, words, "") }}</modalFeedback>
</assessmentItem>
