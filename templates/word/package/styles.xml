<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{# Type is in half points, and spaces in twentieths of a point. #}
{% set size = {"worksheet": 22, "solutions": 20, "key": 19}[kind] %}
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:docDefaults>
  <w:rPrDefault><w:rPr><w:rFonts w:ascii="Cambria" w:hAnsi="Cambria" w:cs="Times New Roman"/><w:sz w:val="{{ size }}"/><w:szCs w:val="{{ size }}"/><w:lang w:val="{{ language }}"/></w:rPr></w:rPrDefault>
  <w:pPrDefault><w:pPr><w:spacing w:after="0" w:line="240" w:lineRule="auto"/></w:pPr></w:pPrDefault>
</w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
<w:style w:type="table" w:default="1" w:styleId="TableNormal"><w:name w:val="Normal Table"/>
  <w:tblPr><w:tblInd w:w="0" w:type="dxa"/><w:tblCellMar><w:left w:w="100" w:type="dxa"/><w:right w:w="100" w:type="dxa"/></w:tblCellMar></w:tblPr></w:style>
<w:style w:type="paragraph" w:styleId="Title"><w:name w:val="Title"/><w:basedOn w:val="Normal"/><w:next w:val="Normal"/><w:qFormat/>
  <w:pPr><w:keepNext/><w:spacing w:before="0" w:after="120"/></w:pPr>
  <w:rPr><w:b/><w:bCs/><w:sz w:val="36"/><w:szCs w:val="36"/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/><w:basedOn w:val="Normal"/><w:next w:val="Normal"/><w:qFormat/>
  <w:pPr><w:keepNext/><w:pBdr><w:top w:val="single" w:sz="6" w:space="4" w:color="1D5C8C"/></w:pBdr><w:tabs><w:tab w:val="right" w:pos="9750"/></w:tabs><w:spacing w:before="240" w:after="100"/><w:outlineLvl w:val="0"/></w:pPr>
  <w:rPr><w:b/><w:bCs/><w:color w:val="1D5C8C"/><w:sz w:val="24"/><w:szCs w:val="24"/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Heading2"><w:name w:val="heading 2"/><w:basedOn w:val="Normal"/><w:next w:val="Normal"/><w:qFormat/>
  <w:pPr><w:keepNext/><w:pBdr><w:top w:val="single" w:sz="4" w:space="4" w:color="969696"/></w:pBdr><w:spacing w:before="120" w:after="20"/><w:outlineLvl w:val="1"/></w:pPr>
  <w:rPr><w:b/><w:bCs/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Header"><w:name w:val="header"/><w:basedOn w:val="Normal"/><w:qFormat/>
  <w:pPr><w:tabs><w:tab w:val="right" w:pos="9750"/></w:tabs><w:spacing w:after="360"/></w:pPr>
  <w:rPr><w:sz w:val="19"/><w:szCs w:val="19"/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Footer"><w:name w:val="footer"/><w:basedOn w:val="Normal"/><w:qFormat/>
  <w:pPr><w:jc w:val="right"/></w:pPr>
  <w:rPr><w:color w:val="5F5F5F"/><w:sz w:val="18"/><w:szCs w:val="18"/></w:rPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="Instructions"><w:name w:val="Instructions"/><w:basedOn w:val="Normal"/><w:qFormat/>
  <w:pPr><w:spacing w:before="0" w:after="60"/></w:pPr>
  <w:rPr><w:i/><w:iCs/><w:sz w:val="20"/><w:szCs w:val="20"/></w:rPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="Note"><w:name w:val="Note"/><w:basedOn w:val="Normal"/><w:qFormat/>
  <w:pPr><w:spacing w:before="0" w:after="120"/></w:pPr>
  <w:rPr><w:color w:val="5F5F5F"/></w:rPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="Statement"><w:name w:val="Statement"/><w:basedOn w:val="Normal"/><w:qFormat/>
  <w:pPr><w:keepNext/><w:keepLines/><w:spacing w:before="0" w:after="120"/></w:pPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="Equation"><w:name w:val="Equation"/><w:basedOn w:val="Statement"/><w:qFormat/>
  <w:pPr><w:jc w:val="center"/></w:pPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="Figure"><w:name w:val="Figure"/><w:basedOn w:val="Statement"/><w:qFormat/>
  <w:pPr><w:jc w:val="center"/></w:pPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="Part"><w:name w:val="Part"/><w:basedOn w:val="Normal"/><w:qFormat/>
  <w:pPr><w:spacing w:before="140" w:after="60"/><w:ind w:right="60"/></w:pPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="Option"><w:name w:val="Option"/><w:basedOn w:val="Normal"/><w:qFormat/>
  <w:pPr><w:spacing w:before="0" w:after="50"/><w:ind w:left="300" w:right="120" w:hanging="300"/></w:pPr>
  <w:rPr><w:sz w:val="20"/><w:szCs w:val="20"/></w:rPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="ShortOptions"><w:name w:val="Short Options"/><w:basedOn w:val="Option"/><w:qFormat/>
  <w:pPr><w:tabs><w:tab w:val="left" w:pos="300"/><w:tab w:val="left" w:pos="2100"/><w:tab w:val="left" w:pos="2400"/><w:tab w:val="left" w:pos="4200"/><w:tab w:val="left" w:pos="4500"/><w:tab w:val="left" w:pos="6300"/><w:tab w:val="left" w:pos="6600"/></w:tabs></w:pPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="AnswerLabel"><w:name w:val="Answer Label"/><w:basedOn w:val="Part"/><w:qFormat/>
  <w:pPr><w:ind w:right="80"/><w:jc w:val="right"/></w:pPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="AnswerBox"><w:name w:val="Answer Box"/><w:basedOn w:val="Normal"/><w:qFormat/>
  <w:pPr><w:pBdr>
    <w:top w:val="single" w:sz="6" w:space="4" w:color="3C3C3C"/>
    <w:left w:val="single" w:sz="6" w:space="2" w:color="3C3C3C"/>
    <w:bottom w:val="single" w:sz="6" w:space="4" w:color="3C3C3C"/>
    <w:right w:val="single" w:sz="6" w:space="2" w:color="3C3C3C"/></w:pBdr>
    <w:spacing w:before="50" w:after="20"/><w:ind w:left="60" w:right="60"/><w:jc w:val="center"/></w:pPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="Hint"><w:name w:val="Hint"/><w:basedOn w:val="Normal"/><w:qFormat/>
  <w:pPr><w:spacing w:before="0" w:after="40"/><w:jc w:val="right"/></w:pPr>
  <w:rPr><w:color w:val="5F5F5F"/><w:sz w:val="16"/><w:szCs w:val="16"/></w:rPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="Working"><w:name w:val="Working"/><w:basedOn w:val="Normal"/><w:qFormat/>
  <w:pPr><w:spacing w:before="40" w:after="0"/></w:pPr>
  <w:rPr><w:color w:val="5F5F5F"/><w:sz w:val="16"/><w:szCs w:val="16"/></w:rPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="Step"><w:name w:val="Step"/><w:basedOn w:val="Normal"/><w:qFormat/>
  <w:pPr><w:spacing w:before="60" w:after="60"/><w:ind w:right="120"/></w:pPr>
  <w:rPr><w:sz w:val="20"/><w:szCs w:val="20"/></w:rPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="Answer"><w:name w:val="Answer"/><w:basedOn w:val="Step"/><w:qFormat/>
  <w:pPr><w:ind w:right="0"/><w:jc w:val="right"/></w:pPr>
  <w:rPr><w:b/><w:bCs/><w:color w:val="1D5C8C"/></w:rPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="KeyAnswers"><w:name w:val="Key Answers"/><w:basedOn w:val="Normal"/><w:qFormat/>
  <w:pPr><w:keepLines/><w:spacing w:before="0" w:after="60" w:line="276" w:lineRule="auto"/></w:pPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="TableLabel"><w:name w:val="Table Label"/><w:basedOn w:val="Normal"/><w:qFormat/>
  <w:pPr><w:keepNext/><w:spacing w:before="50" w:after="50"/></w:pPr>
  <w:rPr><w:sz w:val="20"/><w:szCs w:val="20"/></w:rPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="TableValue"><w:name w:val="Table Value"/><w:basedOn w:val="TableLabel"/><w:qFormat/>
  <w:pPr><w:jc w:val="center"/></w:pPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="TableNumber"><w:name w:val="Table Number"/><w:basedOn w:val="Normal"/><w:qFormat/>
  <w:pPr><w:keepNext/><w:spacing w:before="15" w:after="15"/><w:jc w:val="right"/></w:pPr>
  <w:rPr><w:sz w:val="18"/><w:szCs w:val="18"/></w:rPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="TableGap"><w:name w:val="Table Gap"/><w:basedOn w:val="Normal"/><w:qFormat/>
  <w:pPr><w:keepNext/><w:spacing w:before="0" w:after="0" w:line="140" w:lineRule="exact"/></w:pPr>
  <w:rPr><w:sz w:val="2"/><w:szCs w:val="2"/></w:rPr></w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="SectionEnd"><w:name w:val="Section End"/><w:basedOn w:val="Normal"/><w:qFormat/>
  <w:pPr><w:spacing w:before="0" w:after="0" w:line="20" w:lineRule="exact"/></w:pPr>
  <w:rPr><w:sz w:val="2"/><w:szCs w:val="2"/></w:rPr></w:style>
<w:style w:type="character" w:styleId="Strong"><w:name w:val="Strong"/><w:qFormat/>
  <w:rPr><w:b/><w:bCs/></w:rPr></w:style>
<w:style w:type="character" w:customStyle="1" w:styleId="Faint"><w:name w:val="Faint"/><w:qFormat/>
  <w:rPr><w:color w:val="5F5F5F"/></w:rPr></w:style>
<w:style w:type="character" w:customStyle="1" w:styleId="PartNumber"><w:name w:val="Part Number"/><w:qFormat/>
  <w:rPr><w:b/><w:bCs/><w:color w:val="1D5C8C"/></w:rPr></w:style>
<w:style w:type="character" w:customStyle="1" w:styleId="Code"><w:name w:val="Code"/><w:qFormat/>
  <w:rPr><w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/></w:rPr></w:style>
<w:style w:type="character" w:customStyle="1" w:styleId="TitleNote"><w:name w:val="Title Note"/><w:qFormat/>
  <w:rPr><w:color w:val="5F5F5F"/><w:sz w:val="26"/><w:szCs w:val="26"/></w:rPr></w:style>
<w:style w:type="character" w:customStyle="1" w:styleId="HeadingNote"><w:name w:val="Heading Note"/><w:qFormat/>
  <w:rPr><w:color w:val="5F5F5F"/><w:sz w:val="18"/><w:szCs w:val="18"/></w:rPr></w:style>
<w:style w:type="table" w:customStyle="1" w:styleId="Layout"><w:name w:val="Layout"/><w:basedOn w:val="TableNormal"/>
  <w:tblPr><w:tblCellMar><w:left w:w="0" w:type="dxa"/><w:right w:w="0" w:type="dxa"/></w:tblCellMar></w:tblPr></w:style>
<w:style w:type="table" w:customStyle="1" w:styleId="DataTable"><w:name w:val="Data Table"/><w:basedOn w:val="TableNormal"/>
  <w:tblPr><w:tblBorders>
    <w:top w:val="single" w:sz="4" w:space="0" w:color="969696"/>
    <w:left w:val="single" w:sz="4" w:space="0" w:color="969696"/>
    <w:bottom w:val="single" w:sz="4" w:space="0" w:color="969696"/>
    <w:right w:val="single" w:sz="4" w:space="0" w:color="969696"/>
    <w:insideH w:val="single" w:sz="4" w:space="0" w:color="969696"/>
    <w:insideV w:val="single" w:sz="4" w:space="0" w:color="969696"/></w:tblBorders></w:tblPr>
  <w:tcPr><w:vAlign w:val="center"/></w:tcPr>
  <w:tblStylePr w:type="firstCol"><w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="F4F4F4"/></w:tcPr></w:tblStylePr></w:style>
<w:style w:type="table" w:customStyle="1" w:styleId="NumberTable"><w:name w:val="Number Table"/><w:basedOn w:val="TableNormal"/>
  <w:tblStylePr w:type="firstRow"><w:tcPr><w:tcBorders><w:bottom w:val="single" w:sz="4" w:space="0" w:color="969696"/></w:tcBorders></w:tcPr></w:tblStylePr></w:style>
</w:styles>
