{% from "word/pieces.xml" import alone, columns, heading, statement, title_block, worked with context %}

{% macro listed(entries, across, keep) %}
{% for line in entries | batch(across) %}
<w:p><w:pPr><w:pStyle w:val="{{ 'Option' if across == 1 else 'ShortOptions' }}"/>{{ keep }}</w:pPr>
{% for tag, text in line %}
<w:r><w:rPr><w:rStyle w:val="Strong"/></w:rPr>{% if not loop.first %}<w:tab/>{% endif %}<w:t>{{ tag }}</w:t><w:tab/></w:r>{{ text | safe }}
{% endfor %}
</w:p>
{% endfor %}
{% endmacro %}

{% set parts_table = columns([420, 4880, 800, 750, 800, 1200, 900]) %}
{# How many of the grid's columns go to a part's prompt, to its label, to both if it has no label, and to its box. #}
{% set wide = (1, 2, 3, 3) %}
{% set spans = {"choice": (3, 2, 5, 1), "line": wide, "interval": wide, "drawing": wide, "matching": wide} %}

{{ title_block() }}
<w:p><w:pPr><w:pStyle w:val="Instructions"/></w:pPr><w:r><w:t>{{ words.instructions }}</w:t></w:r></w:p>
{% for problem in sheet.problems %}
{% if problem.example %}
{{ heading(problem.example.heading) }}
{{ statement(problem.example, 62) }}
{% for warning in problem.example.warnings %}<w:p><w:pPr><w:pStyle w:val="Instructions"/></w:pPr>{{ warning | safe }}</w:p>{% endfor %}
{{ worked(problem.example) }}
{% endif %}
{{ heading(problem.heading, problem.points) }}
{{ statement(problem) }}
{{ parts_table }}
{% for part in problem.parts %}
{% set prompt, label, both, box = spans.get(part.kind, (2, 2, 4, 2)) %}
{# A long problem may leave its working space to the next page. #}
{% set keep = "" if loop.last and problem.long and problem.working else "<w:keepNext/>" | safe %}
<w:tr><w:trPr><w:cantSplit/></w:trPr>
<w:tc><w:p><w:pPr><w:pStyle w:val="Part"/>{{ keep }}</w:pPr><w:r><w:t>{{ part.letter }}</w:t></w:r></w:p></w:tc>
<w:tc><w:tcPr><w:gridSpan w:val="{{ prompt if part.label else both }}"/></w:tcPr><w:p><w:pPr><w:pStyle w:val="Part"/>{{ keep }}</w:pPr>{{ part.prompt | safe }}</w:p>
{% if part.rows %}{{ listed(part.rows, 3 if part.short_rows else 1, keep) }}{% endif %}
{% if part.options %}
{% set across = 4 if part.kind == "choice" and part.options | length == 4 else 3 %}
{{ listed(part.options, across if part.short_options else 1, keep) }}
{% endif %}
</w:tc>
{% if part.label %}
<w:tc><w:tcPr><w:gridSpan w:val="{{ label }}"/></w:tcPr><w:p><w:pPr><w:pStyle w:val="AnswerLabel"/>{{ keep }}</w:pPr>{{ part.label | safe }}<w:r><w:t xml:space="preserve"> </w:t></w:r></w:p></w:tc>
{% endif %}
<w:tc><w:tcPr><w:gridSpan w:val="{{ box }}"/></w:tcPr><w:p><w:pPr><w:pStyle w:val="AnswerBox"/>{{ keep }}</w:pPr></w:p><w:p><w:pPr><w:pStyle w:val="Hint"/>{{ keep }}</w:pPr><w:r><w:t>{{ part.hint }}</w:t></w:r></w:p></w:tc>
</w:tr>
{% endfor %}
<w:tr><w:trPr><w:cantSplit/><w:trHeight w:val="{{ twips(problem.space_mm) }}" w:hRule="atLeast"/></w:trPr>
<w:tc><w:tcPr><w:gridSpan w:val="7"/></w:tcPr><w:p><w:pPr><w:pStyle w:val="Working"/></w:pPr><w:r><w:t>{{ problem.working }}</w:t></w:r></w:p></w:tc>
</w:tr></w:tbl>
{% endfor %}
{% if sheet.formulas %}
{{ heading(words.formulas) }}
{{ columns([4875, 4875]) }}
{% for pair in sheet.formulas | batch(2, "") %}
{% set keep = "<w:keepNext/>" | safe if loop.length <= 12 and not loop.last else "" %}
<w:tr><w:trPr><w:cantSplit/></w:trPr>
{% for formula in pair %}
<w:tc><w:tcPr><w:vAlign w:val="center"/></w:tcPr><w:p><w:pPr><w:pStyle w:val="Step"/>{{ keep }}</w:pPr>{{ alone(formula) }}</w:p></w:tc>
{% endfor %}
</w:tr>
{% endfor %}
</w:tbl>
{% endif %}
{% if sheet.t_table %}
{% call heading("", sheet.t_table.note) %}{{ sheet.t_table.title | safe }}{% endcall %}
{{ plain_table(sheet.t_table.header, sheet.t_table.rows) | safe }}
{% endif %}
