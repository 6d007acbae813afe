{# Import these "with context". Widths are in twentieths of a point, and the text is 9750 wide on any paper. #}
{% from "word/names.xml" import typed with context %}

{% macro title_block() %}
<w:p><w:pPr><w:pStyle w:val="Title"/></w:pPr>{{ typed(title) }}
{% if subtitle %}<w:r><w:rPr><w:rStyle w:val="TitleNote"/><w:b w:val="0"/></w:rPr><w:t xml:space="preserve">&#8194;{{ subtitle }}</w:t></w:r>{% endif %}
</w:p>
{% endmacro %}

{% macro heading(text, aside="") %}
<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr>
{% if caller is defined %}{{ caller() }}{% else %}<w:r><w:t>{{ text }}</w:t></w:r>{% endif %}
{% if aside %}<w:r><w:rPr><w:rStyle w:val="HeadingNote"/><w:b w:val="0"/></w:rPr><w:tab/><w:t>{{ aside }}</w:t></w:r>{% endif %}
</w:p>
{% endmacro %}

{# A table with no lines, which sets things side by side. Its rows and its closing tag follow. #}
{% macro columns(widths) %}
<w:tbl><w:tblPr><w:tblStyle w:val="Layout"/><w:tblW w:w="9750" w:type="dxa"/><w:tblLayout w:type="fixed"/><w:tblLook w:val="0000"/></w:tblPr>
<w:tblGrid>{% for width in widths %}<w:gridCol w:w="{{ width }}"/>{% endfor %}</w:tblGrid>
{% endmacro %}

{# A phrase that has its paragraph to itself. If it is one equation, its fractions are full size. #}
{% macro alone(runs) %}
{% if runs.startswith("<m:oMath>") and runs.endswith("</m:oMath>") and runs.count("<m:oMath>") == 1 %}
<m:oMathPara><m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr>{{ runs | safe }}</m:oMathPara>
{% else %}{{ runs | safe }}{% endif %}
{% endmacro %}

{% macro pictures(figures, most_mm=none, keep=true) %}
<w:p><w:pPr><w:pStyle w:val="Figure"/>{% if not keep %}<w:keepNext w:val="0"/>{% endif %}</w:pPr>
{% for figure in figures %}
{% set number, width, height = place(figure, most_mm) %}
{% if not loop.first %}<w:r><w:t xml:space="preserve"> </w:t></w:r>{% endif %}
<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent cx="{{ width }}" cy="{{ height }}"/>
<wp:docPr id="{{ number }}" name="figure{{ number }}" descr="{{ figure.alt }}"/>
<wp:cNvGraphicFramePr><a:graphicFrameLocks noChangeAspect="1"/></wp:cNvGraphicFramePr>
<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>
<pic:nvPicPr><pic:cNvPr id="{{ number }}" name="figure{{ number }}.png"/><pic:cNvPicPr/></pic:nvPicPr>
<pic:blipFill><a:blip r:embed="figure{{ number }}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>
<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="{{ width }}" cy="{{ height }}"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>
</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>
{% endfor %}
</w:p>
{% endmacro %}

{% macro statement(problem, most_mm=none) %}
{{ problem.text | safe }}
{% if problem.figures %}{{ pictures(problem.figures, most_mm) }}{% endif %}
{% endmacro %}

{% macro worked(solution) %}
{% if solution.table and solution.plots | length == 1 %}
{{ columns([6100, 3650]) }}
<w:tr><w:trPr><w:cantSplit/></w:trPr>
<w:tc><w:tcPr><w:vAlign w:val="center"/></w:tcPr>{{ solution.table | safe }}</w:tc>
<w:tc><w:tcPr><w:vAlign w:val="center"/></w:tcPr>{{ pictures(solution.plots, 62) }}</w:tc>
</w:tr></w:tbl><w:p><w:pPr><w:pStyle w:val="TableGap"/></w:pPr></w:p>
{% else %}
{{ solution.table | safe }}
{% if solution.plots %}{{ pictures(solution.plots, 62) }}{% endif %}
{% endif %}
{% if solution.lines %}
{{ columns([3050, 4600, 1100, 1000]) }}
{% for words, working, answer in solution.lines %}
{# A short solution stays on one page. #}
{% set keep = "<w:keepNext/>" | safe if loop.length <= 4 and not loop.last else "" %}
{% set is_wide_answer = not working and answer | length > 3 %}
<w:tr><w:trPr><w:cantSplit/></w:trPr>
<w:tc><w:tcPr>{% if not working %}<w:gridSpan w:val="{{ 2 if is_wide_answer else 3 }}"/>{% endif %}<w:vAlign w:val="center"/></w:tcPr><w:p><w:pPr><w:pStyle w:val="Step"/>{{ keep }}</w:pPr>{{ words | safe }}</w:p></w:tc>
{% if working %}
<w:tc><w:tcPr><w:gridSpan w:val="{{ 2 if answer else 3 }}"/><w:vAlign w:val="center"/></w:tcPr><w:p><w:pPr><w:pStyle w:val="Step"/>{{ keep }}</w:pPr>{{ alone(working) }}</w:p></w:tc>
{% endif %}
{% if answer or not working %}
<w:tc><w:tcPr>{% if is_wide_answer %}<w:gridSpan w:val="2"/>{% endif %}<w:vAlign w:val="center"/></w:tcPr><w:p><w:pPr><w:pStyle w:val="Answer"/>{{ keep }}</w:pPr><w:r><w:t>{{ answer }}</w:t></w:r></w:p></w:tc>
{% endif %}
</w:tr>
{% endfor %}
</w:tbl>
{% endif %}
{% endmacro %}
