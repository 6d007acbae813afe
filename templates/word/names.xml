{# Text that a user typed, which may run from right to left. #}
{% macro typed(text, style="") %}
<w:r><w:rPr>{% if style %}<w:rStyle w:val="{{ style }}"/>{% endif %}{% if is_right_to_left(text) %}<w:rtl/>{% endif %}</w:rPr><w:t xml:space="preserve">{{ text }}</w:t></w:r>
{%- endmacro %}
