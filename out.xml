<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by docsim-xml -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Collation of &lt;b&gt;, it&#x27;s</title></titleStmt>
      <publicationStmt><p>Unpublished.</p></publicationStmt>
      <sourceDesc>
        <listWit>
          <witness xml:id="__b_" n="&lt;b&gt;">&lt;b&gt;</witness>
          <witness xml:id="it_s" n="it&#x27;s">it&#x27;s</witness>
        </listWit>
      </sourceDesc>
    </fileDesc>
    <encodingDesc>
      <editorialDecl><p>Collated by machine. No reading is a lemma; the commonest comes first. A transposed passage stands where its witness has it.</p></editorialDecl>
      <variantEncoding method="parallel-segmentation" location="internal"/>
    </encodingDesc>
  </teiHeader>
  <text>
    <body>
      <ab>the &lt;i&gt; same</ab>
    </body>
  </text>
</TEI>
