<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>A Country Station</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>A Country Station</head>
      <p>Two trains a day stop here, and the second is only the first coming back. Between them the platform belongs to a hen, who walks its whole length with the air of someone inspecting the work of a subordinate.</p>
      <p>The waiting room has a stove, a bench, and a map of a railway much larger than the one that now exists. Travellers who have studied it for an hour are apt to ask for tickets to places where the rails were taken up before they were born.</p>
      <p>Nobody corrects them sharply. They are told that there is <q>nothing today</q>, and they go away content to try again.</p>
      <p>At dusk the signal is lowered, the hen is put in the lamp room, and the clock, which is wound on Fridays, goes on alone.</p>
    </body>
  </text>
</TEI>
