<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Ringing the Changes (TEI)</title></titleStmt>
      <publicationStmt><p>Part of docsim-xml; MIT licence.</p></publicationStmt>
      <sourceDesc><p>Written as a test document; there is no other source.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <head>Ringing the Changes</head>
      <div n="1">
        <head>Why there is no tune</head>
        <p>A church bell hung on a wheel takes about two seconds to swing full circle, and cannot be hurried much. Ringers therefore play no melodies. They sound all the bells in turn, and vary the order from one row to the next.</p>
      </div>
      <div n="2">
        <head>The rules</head>
        <p>A pattern of such rows is called a <term>method</term>, and is learned by heart. It must observe three conditions:</p>
        <list rend="bulleted">
          <item>every bell strikes once in each row;</item>
          <item>none moves by more than one position;</item>
          <item>no row is repeated.</item>
        </list>
        <p>Seven bells allow just over five thousand rows, which take about three hours. The band stands in a circle, watching the ropes, and a single slip may spoil the attempt.</p>
      </div>
    </body>
  </text>
</TEI>
