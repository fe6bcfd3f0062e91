<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>At the Gate (next)</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>At the Gate</head>
      <stage>A town gate, before dawn.</stage>
      <sp>
        <speaker>Porter</speaker>
        <l>Who knocks so late, or else so very soon?</l>
        <l xml:id="l2a" next="#l2b">The gate is shut till sunrise.</l>
      </sp>
      <sp>
        <speaker>Traveller</speaker>
        <l xml:id="l2b" prev="#l2a">Then I'll wait.</l>
        <l>I've waited twenty years to see this wall,</l>
        <l xml:id="l4a" next="#l4b">And I can spare an hour.</l>
      </sp>
      <sp>
        <speaker>Porter</speaker>
        <l xml:id="l4b" prev="#l4a">You know the town?</l>
      </sp>
      <sp>
        <speaker>Traveller</speaker>
        <l>I knew a house that stood behind the well,</l>
        <l xml:id="l6a" next="#l6b">With one green shutter.</l>
      </sp>
      <sp>
        <speaker>Porter</speaker>
        <l xml:id="l6b" prev="#l6a">It is painted red.</l>
      </sp>
      <sp>
        <speaker>Traveller</speaker>
        <l xml:id="l7a" next="#l7b">And she who lived there?</l>
      </sp>
      <sp>
        <speaker>Porter</speaker>
        <l xml:id="l7b" prev="#l7a" next="#l7c">Married.</l>
      </sp>
      <sp>
        <speaker>Traveller</speaker>
        <l xml:id="l7c" prev="#l7b">Is she well?</l>
      </sp>
      <sp>
        <speaker>Porter</speaker>
        <l>She's well enough. She brings my breakfast down</l>
        <l>At six o'clock, and scolds me for the cold.</l>
      </sp>
      <stage>A bell strikes six.</stage>
      <sp>
        <speaker>Traveller</speaker>
        <l>Then keep it shut. I have mistook the road.</l>
      </sp>
    </body>
  </text>
</TEI>
