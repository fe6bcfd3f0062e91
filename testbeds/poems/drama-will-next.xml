<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Will (next)</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>The Will</head>
      <stage>A parlour. Papers on a table.</stage>
      <sp>
        <speaker>Notary</speaker>
        <l>Your uncle, being sound in mind, has left</l>
        <l xml:id="l2a" next="#l2b">The orchard and the mill</l>
      </sp>
      <sp>
        <speaker>Niece</speaker>
        <l xml:id="l2b" prev="#l2a">To me, of course.</l>
      </sp>
      <sp>
        <speaker>Notary</speaker>
        <l>To whosoever fed his parrot last.</l>
      </sp>
      <sp>
        <speaker>Niece</speaker>
        <l>The wretched bird has bitten me for years.</l>
        <l xml:id="l5a" next="#l5b">Who fed it?</l>
      </sp>
      <sp>
        <speaker>Cook</speaker>
        <l xml:id="l5b" prev="#l5a" next="#l5c">Madam, someone had to.</l>
      </sp>
      <sp>
        <speaker>Niece</speaker>
        <l xml:id="l5c" prev="#l5b">You!</l>
      </sp>
      <sp>
        <speaker>Cook</speaker>
        <l>A crust or two. It asked so civilly,</l>
        <l xml:id="l7a" next="#l7b">And in the master's voice.</l>
      </sp>
      <sp>
        <speaker>Notary</speaker>
        <l xml:id="l7b" prev="#l7a">Then sign it here.</l>
      </sp>
      <stage>The cook makes her mark.</stage>
      <sp>
        <speaker>Niece</speaker>
        <l xml:id="l8a" next="#l8b">And what is left for me?</l>
      </sp>
      <sp>
        <speaker>Notary</speaker>
        <l xml:id="l8b" prev="#l8a">One item more.</l>
        <l>He wished it kept within the family:</l>
        <l>You have the parrot, madam, and the cage.</l>
      </sp>
    </body>
  </text>
</TEI>
