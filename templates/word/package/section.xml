{# The end of a section. A paragraph holds its settings, unless it is the last; a table can't end a body. #}
<w:p><w:pPr><w:pStyle w:val="SectionEnd"/>{% if is_last %}</w:pPr></w:p>{% endif %}
<w:sectPr>
{% if header %}<w:headerReference w:type="default" r:id="header{{ header }}"/>{% endif %}
<w:footerReference w:type="default" r:id="footer"/>
<w:type w:val="{{ 'oddPage' if kind == 'worksheet' else 'nextPage' }}"/>
{# The margins leave the same width of text on either paper. #}
{% set width, height, side = (12240, 15840, 1245) if paper == "letter" else (11906, 16838, 1078) %}
<w:pgSz w:w="{{ width }}" w:h="{{ height }}"/>
<w:pgMar w:top="{{ 1300 if header else 900 }}" w:right="{{ side }}" w:bottom="1080" w:left="{{ side }}" w:header="680" w:footer="560" w:gutter="0"/>
<w:pgNumType w:start="1"/>
</w:sectPr>
{% if not is_last %}</w:pPr></w:p>{% endif %}
