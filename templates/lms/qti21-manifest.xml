<?xml version="1.0" encoding="UTF-8"?>
<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" identifier="manifest_{{ name }}">
<metadata><schema>QTIv2.1 Package</schema><schemaversion>1.0.0</schemaversion></metadata>
<organizations/>
<resources>
<resource identifier="{{ name }}" type="imsqti_test_xmlv2p1" href="test.xml"><file href="test.xml"/>
{% for items in sections.values() %}{% for item, files in items %}<dependency identifierref="{{ item }}"/>{% endfor %}{% endfor %}
</resource>
{% for items in sections.values() %}
{% for item, files in items %}
<resource identifier="{{ item }}" type="imsqti_item_xmlv2p1" href="{{ item }}.xml"><file href="{{ item }}.xml"/>{% for file in files %}<file href="{{ file }}"/>{% endfor %}</resource>
{% endfor %}
{% endfor %}
</resources>
</manifest>
