<?xml version="1.0" encoding="UTF-8"?>
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:body>
    <w:p>
      <w:pPr><w:pStyle w:val="Title"/></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">Sewing a Book by Hand</w:t></w:r>
    </w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="Heading1"/></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">Gatherings</w:t></w:r>
    </w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="BodyText"/></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">Printed sheets are first folded into </w:t></w:r>
      <w:r><w:rPr><w:i/><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">gatherings</w:t></w:r>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve"> and left overnight under a weight. The binde</w:t></w:r>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">r checks their order, knocks them level, and marks across the spine where the needle is to pass.</w:t></w:r>
    </w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="BodyText"/></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">Little equipment is needed:</w:t></w:r>
    </w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="ListParagraph"/><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">linen thread;</w:t></w:r>
    </w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="ListParagraph"/><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">two or three tapes;</w:t></w:r>
    </w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="ListParagraph"/><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">a bone folder.</w:t></w:r>
    </w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="Heading1"/></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">Sewing and covering</w:t></w:r>
    </w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="BodyText"/></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">The thread runs along the inside of each fold</w:t></w:r>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve"> and comes out to go round the tapes. At either end a knot ties the gathering to the one below. If it is pulled too tight the paper tears, and if too loose the volume will sag on the shelf.</w:t></w:r>
    </w:p>
    <w:p>
      <w:pPr><w:pStyle w:val="BodyText"/></w:pPr>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">The spine is then glued and rounded with a ha</w:t></w:r>
      <w:r><w:rPr><w:lang w:val="en-GB"/></w:rPr><w:t xml:space="preserve">mmer, the tapes are pasted to the boards, and the whole is covered in cloth.</w:t></w:r>
    </w:p>
    <w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440"/></w:sectPr>
  </w:body>
</w:document>
