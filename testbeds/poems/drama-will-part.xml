<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Will (part)</title></titleStmt>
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
        <l part="I">The orchard and the mill</l>
      </sp>
      <sp>
        <speaker>Niece</speaker>
        <l part="F">To me, of course.</l>
      </sp>
      <sp>
        <speaker>Notary</speaker>
        <l>To whosoever fed his parrot last.</l>
      </sp>
      <sp>
        <speaker>Niece</speaker>
        <l>The wretched bird has bitten me for years.</l>
        <l part="I">Who fed it?</l>
      </sp>
      <sp>
        <speaker>Cook</speaker>
        <l part="M">Madam, someone had to.</l>
      </sp>
      <sp>
        <speaker>Niece</speaker>
        <l part="F">You!</l>
      </sp>
      <sp>
        <speaker>Cook</speaker>
        <l>A crust or two. It asked so civilly,</l>
        <l part="I">And in the master's voice.</l>
      </sp>
      <sp>
        <speaker>Notary</speaker>
        <l part="F">Then sign it here.</l>
      </sp>
      <stage>The cook makes her mark.</stage>
      <sp>
        <speaker>Niece</speaker>
        <l part="I">And what is left for me?</l>
      </sp>
      <sp>
        <speaker>Notary</speaker>
        <l part="F">One item more.</l>
        <l>He wished it kept within the family:</l>
        <l>You have the parrot, madam, and the cage.</l>
      </sp>
    </body>
  </text>
</TEI>
