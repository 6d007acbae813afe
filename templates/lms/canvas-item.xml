{% from "lms/pieces.html" import solution %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
{% macro feedback(ident, html) %}<itemfeedback ident="{{ ident }}"><flow_mat><material><mattext texttype="text/html">{{ html | forceescape }}</mattext></material></flow_mat></itemfeedback>{% endmacro %}
{% macro show(ident) %}<displayfeedback feedbacktype="Response" linkrefid="{{ ident }}"/>{% endmacro %}
{% set part, boxes = question.parts[0], question.boxes %}
{% set box = boxes[0] %}
{% set types = {"choice": "multiple_choice_question", "multiple": "multiple_answers_question", "matching": "matching_question"} %}
<item ident="item_{{ question.problem.code | replace('-', '') }}_{{ part.id }}" title="{{ part.id }} {{ question.problem.code }}">
<itemmetadata><qtimetadata>{{ field("question_type", types.get(part.kind, "numerical_question")) }}{{ field("points_possible", plain(question.points)) }}</qtimetadata></itemmetadata>
<presentation><material><mattext texttype="text/html">{{ text }}</mattext></material>
{% if box.kind == "number" %}
<response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
{% else %}
{% for box in boxes %}
<response_lid ident="response{{ box.number }}" rcardinality="{{ 'Multiple' if box.kind == 'multiple' else 'Single' }}">{% if box.label %}<material><mattext texttype="text/plain">{{ box.label }}</mattext></material>{% endif %}<render_choice>
{# Plain text, which the Student Analysis report repeats. #}
{% for option in box.options %}<response_label ident="{{ 1000 + loop.index }}"><material><mattext texttype="text/plain">{{ option.letter }}{% if option.text %}. {{ to_text(option.text) }}{% endif %}</mattext></material></response_label>{% endfor %}
</render_choice></response_lid>
{% endfor %}
{% endif %}
</presentation>
<resprocessing><outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
<respcondition continue="Yes"><conditionvar><other/></conditionvar>{{ show("general_fb") }}</respcondition>
{% if box.kind == "number" %}
{# Canvas gives full marks to every number listed, so the known wrong ones go in the feedback. #}
<respcondition continue="No"><conditionvar><vargte respident="response1">{{ plain(box.replies[0].low) }}</vargte><varlte respident="response1">{{ plain(box.replies[0].high) }}</varlte></conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
{% if errors %}<respcondition continue="Yes"><conditionvar><other/></conditionvar>{{ show("general_incorrect_fb") }}</respcondition>{% endif %}
{% elif part.kind == "matching" %}
{% for box in boxes %}{% for option in box.options %}{% if option.is_right %}
<respcondition><conditionvar><varequal respident="response{{ box.number }}">{{ 1000 + loop.index }}</varequal></conditionvar><setvar action="Add" varname="SCORE">{{ plain(question.percent(box)) }}</setvar></respcondition>
{% endif %}{% endfor %}{% endfor %}
{% else %}
{% for option in box.options %}
<respcondition continue="Yes"><conditionvar><varequal respident="response1">{{ 1000 + loop.index }}</varequal></conditionvar>{{ show((1000 + loop.index) ~ "_fb") }}</respcondition>
{% endfor %}
<respcondition continue="No"><conditionvar>{{ "<and>" | safe if box.kind == "multiple" }}
{% for option in box.options %}
{% set ticked %}<varequal respident="response1">{{ 1000 + loop.index }}</varequal>{% endset %}
{% if option.is_right %}{{ ticked }}{% elif box.kind == "multiple" %}<not>{{ ticked }}</not>{% endif %}
{% endfor %}
{{ "</and>" | safe if box.kind == "multiple" }}</conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
{% endif %}
</resprocessing>
{{ feedback("general_fb", solution(question, words, base)) }}
{% if errors %}
{% set listed %}<p>{{ words.common_errors }}</p><ul>{% for value, said in errors %}<li><strong>{{ value }}</strong>: {{ said | safe }}</li>{% endfor %}</ul>{% endset %}
{{ feedback("general_incorrect_fb", listed) }}
{% endif %}
{% if part.kind != "matching" %}{% for option in box.options %}{{ feedback((1000 + loop.index) ~ "_fb", "<p>" ~ option.feedback ~ "</p>") }}{% endfor %}{% endif %}
</item>

