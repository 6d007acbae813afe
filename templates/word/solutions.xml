{% from "word/pieces.xml" import heading, statement, title_block, worked with context %}
{{ title_block() }}
{% for problem in sheet.problems %}
{{ heading(problem.heading, problem.points) }}
{{ statement(problem, 41 if problem.figures | length == 4 else 62) }}
{{ worked(problem) }}
{% endfor %}
