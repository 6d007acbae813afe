{% from "word/names.xml" import typed with context %}
{% from "word/pieces.xml" import pictures, title_block with context %}
{% if is_first %}
{{ title_block() }}
<w:p><w:pPr><w:pStyle w:val="Note"/></w:pPr><w:r><w:t>{{ note }}</w:t></w:r></w:p>
{% endif %}
<w:p><w:pPr><w:pStyle w:val="Heading2"/></w:pPr><w:r><w:rPr><w:rStyle w:val="Code"/></w:rPr><w:t xml:space="preserve">{{ sheet.code }}  </w:t></w:r>{{ typed(sheet.name) }}</w:p>
<w:p><w:pPr><w:pStyle w:val="KeyAnswers"/>{% if sheet.figures %}<w:keepNext/>{% endif %}</w:pPr>
{# No-break spaces keep each answer on one line. #}
{% for id, answer, leeway in sheet.answers %}
<w:r><w:rPr><w:rStyle w:val="PartNumber"/></w:rPr><w:t>{{ id }}</w:t></w:r><w:r><w:t>&#160;{{ answer.replace(" ", "\u00a0") }}</w:t></w:r>
{% if leeway %}<w:r><w:rPr><w:rStyle w:val="Faint"/></w:rPr><w:t>&#160;[{{ leeway.replace(" ", "\u00a0") }}]</w:t></w:r>{% endif %}
<w:r><w:t xml:space="preserve">    </w:t></w:r>
{% endfor %}
</w:p>
{% if sheet.figures %}{{ pictures(sheet.figures, keep=false) }}{% endif %}
