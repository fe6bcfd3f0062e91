<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Will (milestones)</title></titleStmt>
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
        <l sID="l1"/>Your uncle, being sound in mind, has left<l eID="l1"/>
        <l sID="l2"/>The orchard and the mill
      </sp>
      <sp>
        <speaker>Niece</speaker>
        To me, of course.<l eID="l2"/>
      </sp>
      <sp>
        <speaker>Notary</speaker>
        <l sID="l3"/>To whosoever fed his parrot last.<l eID="l3"/>
      </sp>
      <sp>
        <speaker>Niece</speaker>
        <l sID="l4"/>The wretched bird has bitten me for years.<l eID="l4"/>
        <l sID="l5"/>Who fed it?
      </sp>
      <sp>
        <speaker>Cook</speaker>
        Madam, someone had to.
      </sp>
      <sp>
        <speaker>Niece</speaker>
        You!<l eID="l5"/>
      </sp>
      <sp>
        <speaker>Cook</speaker>
        <l sID="l6"/>A crust or two. It asked so civilly,<l eID="l6"/>
        <l sID="l7"/>And in the master's voice.
      </sp>
      <sp>
        <speaker>Notary</speaker>
        Then sign it here.<l eID="l7"/>
      </sp>
      <stage>The cook makes her mark.</stage>
      <sp>
        <speaker>Niece</speaker>
        <l sID="l8"/>And what is left for me?
      </sp>
      <sp>
        <speaker>Notary</speaker>
        One item more.<l eID="l8"/>
        <l sID="l9"/>He wished it kept within the family:<l eID="l9"/>
        <l sID="l10"/>You have the parrot, madam, and the cage.<l eID="l10"/>
      </sp>
    </body>
  </text>
</TEI>
