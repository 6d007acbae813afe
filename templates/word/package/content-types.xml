<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Default Extension="png" ContentType="image/png"/>
<Override PartName="/docProps/core.xml" ContentType="application/vnd.openxmlformats-package.core-properties+xml"/>
<Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/>
{% for part in ("styles", "settings", "footer") %}
<Override PartName="/word/{{ part }}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.{{ part }}+xml"/>
{% endfor %}
{% for number in headers %}
<Override PartName="/word/header{{ number }}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.header+xml"/>
{% endfor %}
</Types>
