<?xml version="1.0" encoding="UTF-8"?>
<assessmentTest xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.imsglobal.org/xsd/imsqti_v2p1 http://www.imsglobal.org/xsd/imsqti_v2p1.xsd" identifier="{{ name }}" title="{{ title }}" toolName="Slopewise">
<outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float"><defaultValue><value>0</value></defaultValue></outcomeDeclaration>
<outcomeDeclaration identifier="MAXSCORE" cardinality="single" baseType="float"><defaultValue><value>{{ plain(points) }}</value></defaultValue></outcomeDeclaration>
<testPart identifier="whole" navigationMode="nonlinear" submissionMode="individual">
<itemSessionControl maxAttempts="1" showFeedback="true" allowReview="true" allowSkipping="true"/>
{% for number, items in sections.items() %}
<assessmentSection identifier="problem{{ number }}" title="{{ titles[number] }}" visible="true"><selection select="1"/>
{% for item, files in items %}<assessmentItemRef identifier="{{ item }}" href="{{ item }}.xml"/>
{% endfor %}
</assessmentSection>
{% endfor %}
</testPart>
<outcomeProcessing><setOutcomeValue identifier="SCORE"><sum><testVariables variableIdentifier="SCORE"/></sum></setOutcomeValue></outcomeProcessing>
</assessmentTest>
