<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Attic</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>The Attic</head>
      <p>The house had been sold, and it fell to me to clear the attic. I had expected furniture, and found instead eleven hatboxes of letters, each tied with tape and marked with a year in a hand that grew larger as the years went on.</p>
      <p>I meant to read one and burn the rest. By the time the light failed I had got as far as a quarrel about a piano, and it seemed wrong to leave the parties unreconciled, so I went down for a lamp.</p>
      <p>They never were reconciled. The piano, I learned toward morning, was the one on which I had been taught my scales, and which we had always been told was <emph>a present</emph>.</p>
    </body>
  </text>
</TEI>
