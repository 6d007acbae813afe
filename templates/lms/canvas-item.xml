{% from "lms/pieces.html" import solution %}
{% set part, boxes = question.parts[0], question.boxes %}
{% set box = boxes[0] %}
{% set types = {"choice": "multiple_choice_question", "multiple": "multiple_answers_question", "matching": "matching_question"} %}
<item ident="item_{{ question.problem.code | replace('-', '') }}_{{ part.id }}" title="{{ part.id }} {{ question.problem.code }}">
<itemmetadata><qtimetadata><qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>{{ types[part.kind] if part.kind in types else "numerical_question" }}</fieldentry></qtimetadatafield><qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>{{ plain(question.points) }}</fieldentry></qtimetadatafield></qtimetadata></itemmetadata>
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
<respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
{% if box.kind == "number" %}
{# Canvas gives full marks to every number listed, so the known wrong ones go in the feedback. #}
<respcondition continue="No"><conditionvar><vargte respident="response1">{{ plain(box.replies[0].low) }}</vargte><varlte respident="response1">{{ plain(box.replies[0].high) }}</varlte></conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
{% if errors %}<respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_incorrect_fb"/></respcondition>{% endif %}
{% elif part.kind == "matching" %}
{% for box in boxes %}{% for option in box.options %}{% if option.is_right %}
<respcondition><conditionvar><varequal respident="response{{ box.number }}">{{ 1000 + loop.index }}</varequal></conditionvar><setvar action="Add" varname="SCORE">{{ plain(question.percent(box)) }}</setvar></respcondition>
{% endif %}{% endfor %}{% endfor %}
{% else %}
{% for option in box.options %}
<respcondition continue="Yes"><conditionvar><varequal respident="response1">{{ 1000 + loop.index }}</varequal></conditionvar><displayfeedback feedbacktype="Response" linkrefid="{{ 1000 + loop.index }}_fb"/></respcondition>
{% endfor %}
<respcondition continue="No"><conditionvar>{{ "<and>" | safe if box.kind == "multiple" }}
{% for option in box.options %}
{% set ticked %}<varequal respident="response1">{{ 1000 + loop.index }}</varequal>{% endset %}
{% if option.is_right %}{{ ticked }}{% elif box.kind == "multiple" %}<not>{{ ticked }}</not>{% endif %}
{% endfor %}
{{ "</and>" | safe if box.kind == "multiple" }}</conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
{% endif %}
</resprocessing>
{# Each feedback is HTML, which is escaped once, as a whole. #}
{% autoescape false %}
{% set opening, closing = '<flow_mat><material><mattext texttype="text/html">', "</mattext></material></flow_mat>" %}
<itemfeedback ident="general_fb">{{ opening }}{{ solution(question, words, base) | forceescape }}{{ closing }}</itemfeedback>
{% if errors %}
<itemfeedback ident="general_incorrect_fb">{{ opening }}{% filter forceescape %}<p>{{ words.common_errors | e }}</p><ul>{% for value, said in errors %}<li><strong>{{ value }}</strong>: {{ said }}</li>{% endfor %}</ul>{% endfilter %}{{ closing }}</itemfeedback>
{% endif %}
{% if part.kind != "matching" %}{% for option in box.options %}<itemfeedback ident="{{ 1000 + loop.index }}_fb">{{ opening }}{{ ("<p>" ~ option.feedback ~ "</p>") | forceescape }}{{ closing }}</itemfeedback>{% endfor %}{% endif %}
{% endautoescape %}
</item>

