<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Sewing a Book by Hand (TEI)</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Sewing a Book by Hand</head>
      <div n="1">
        <head>Gatherings</head>
        <p>Printed sheets are first folded into <term>gatherings</term> and left overnight under a weight. The binder checks their order, knocks them level, and marks across the spine where the needle is to pass.</p>
        <p>Little equipment is needed:</p>
        <list rend="bulleted">
          <item>linen thread;</item>
          <item>two or three tapes;</item>
          <item>a bone folder.</item>
        </list>
      </div>
      <div n="2">
        <head>Sewing and covering</head>
        <p>The thread runs along the inside of each fold and comes out to go round the tapes. At either end a knot ties the gathering to the one below. If it is pulled too tight the paper tears, and if too loose the volume will sag on the shelf.</p>
        <p>The spine is then glued and rounded with a hammer, the tapes are pasted to the boards, and the whole is covered in cloth.</p>
      </div>
    </body>
  </text>
</TEI>
