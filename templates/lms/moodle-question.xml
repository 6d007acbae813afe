{% from "lms/pieces.html" import lists, reference, solution, statement %}
{% macro embedded(files) %}{% for name, content in files %}<file name="{{ name }}" path="/" encoding="base64">{{ content | safe }}</file>{% endfor %}{% endmacro %}
<question type="cloze">
<name><text>{{ question.problem.code }} {{ question.title }}</text></name>
<questiontext format="html"><text><![CDATA[{{ statement(question, words, "@@PLUGINFILE@@/") }}
{% for part in question.parts %}
<p>{{ part.letter }} {{ part.prompt | safe }}{% if part.kind not in ("choice", "matching") %} ({{ part.hint }}){% endif %}</p>
{{ lists(part) }}
<p>{% for box in part.boxes %}{{ box.label | safe }} {{ cloze(box) | safe }} {% endfor %}</p>
{% endfor %}
{{ reference(question, words) }}]]></text>{{ embedded(statement_files) }}</questiontext>
<generalfeedback format="html"><text><![CDATA[{{ solution(question, words, "@@PLUGINFILE@@/") }}]]></text>{{ embedded(solution_files) }}</generalfeedback>
<penalty>0</penalty>
<idnumber>{{ question.problem.code }}</idnumber>
<tags><tag><text>{{ question.problem.exercise }}</text></tag></tags>
</question>

