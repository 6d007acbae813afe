{% from "word/names.xml" import typed with context %}
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:hdr xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:p><w:pPr><w:pStyle w:val="Header"/>{% if not sheet.name %}<w:tabs><w:tab w:val="left" w:leader="underscore" w:pos="4600"/></w:tabs>{% endif %}</w:pPr>
<w:r><w:rPr><w:rStyle w:val="Faint"/></w:rPr><w:t xml:space="preserve">{{ words.name }}  </w:t>{% if not sheet.name %}<w:tab/>{% endif %}</w:r>
{% if sheet.name %}{{ typed(sheet.name, "Strong") }}{% endif %}
<w:r><w:rPr><w:rStyle w:val="Faint"/></w:rPr><w:tab/><w:t xml:space="preserve">{{ words.code }}  </w:t></w:r>
<w:r><w:rPr><w:rStyle w:val="Code"/><w:b/></w:rPr><w:t>{{ sheet.code }}</w:t></w:r>
</w:p>
</w:hdr>
