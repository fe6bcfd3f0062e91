<?xml version="1.0" encoding="UTF-8"?>
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:body>
    <w:p>
      <w:pPr><w:pStyle w:val="Title"/></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">How Glaciers Shape Valleys</w:t></w:r>
    </w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="Heading1"/></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">Moving ice</w:t></w:r>
    </w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="BodyText"/></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">Where more snow falls than melts, the lower l</w:t></w:r>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">ayers are pressed into ice, and the mass begins to creep downhill. It seldom travels more than a metre in a day, but stones frozen into its base scrape the rock like a file.</w:t></w:r>
    </w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="Heading1"/></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">What is left behind</w:t></w:r>
    </w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="BodyText"/></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">A river cuts a narrow notch, whereas a glacie</w:t></w:r>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">r leaves a broad trough with steep sides. Long after the climate has warmed, a walker can recognise its work by:</w:t></w:r>
    </w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="ListParagraph"/><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">parallel scratches on bare slabs;</w:t></w:r>
    </w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="ListParagraph"/><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">boulders far from their parent cliff;</w:t></w:r>
    </w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="ListParagraph"/><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">side streams that end in waterfalls.</w:t></w:r>
    </w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="BodyText"/></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">The rubble dropped at the snout forms a ridge, or </w:t></w:r>
      <w:r><w:rPr><w:i/><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">moraine</w:t></w:r>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">, which often dams a lake.</w:t></w:r>
    </w:p>
    <w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440"/></w:sectPr>
  </w:body>
</w:document>
