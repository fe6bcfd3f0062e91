<?xml version="1.0" encoding="UTF-8"?>
<article article-type="other" dtd-version="1.3" xml:lang="en">
  <front>
    <article-meta>
      <title-group><article-title>Ringing the Changes</article-title></title-group>
    </article-meta>
  </front>
  <body>
    <sec id="s1">
      <title>Why there is no tune</title>
      <p>A church bell hung on a wheel takes about two seconds to swing full circle, and cannot be hurried much. Ringers therefore play no melodies. They sound all the bells in turn, and vary the order from one row to the next.</p>
    </sec>
    <sec id="s2">
      <title>The rules</title>
      <p>A pattern of such rows is called a <italic>method</italic>, and is learned by heart. It must observe three conditions:</p>
      <list list-type="bullet">
        <list-item><p>every bell strikes once in each row;</p></list-item>
        <list-item><p>none moves by more than one position;</p></list-item>
        <list-item><p>no row is repeated.</p></list-item>
      </list>
      <p>Seven bells allow just over five thousand rows, which take about three hours. The band stands in a circle, watching the ropes, and a single slip may spoil the attempt.</p>
    </sec>
  </body>
</article>
