<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Canal</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Canal</head>
      <p>A canal is an artificial channel made for boats or for watering fields. Where the land rises, it is divided into level reaches joined by locks, in which a vessel is lifted by letting in water from above.</p>
      <p>Every boat that crosses the summit takes two locks of water with it, and the engineer must therefore provide reservoirs or pumps. The bed is lined with wet clay to stop leaks.</p>
      <p>A horse on the towpath could draw many times the load that it could move on a road. Inland canals declined with the coming of railways, and are now used mainly for pleasure.</p>
    </body>
  </text>
</TEI>
