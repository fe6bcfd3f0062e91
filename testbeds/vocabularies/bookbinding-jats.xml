<?xml version="1.0" encoding="UTF-8"?>
<article article-type="other" dtd-version="1.3" xml:lang="en">
  <front>
    <article-meta>
      <title-group><article-title>Sewing a Book by Hand</article-title></title-group>
    </article-meta>
  </front>
  <body>
    <sec id="s1">
      <title>Gatherings</title>
      <p>Printed sheets are first folded into <italic>gatherings</italic> and left overnight under a weight. The binder checks their order, knocks them level, and marks across the spine where the needle is to pass.</p>
      <p>Little equipment is needed:</p>
      <list list-type="bullet">
        <list-item><p>linen thread;</p></list-item>
        <list-item><p>two or three tapes;</p></list-item>
        <list-item><p>a bone folder.</p></list-item>
      </list>
    </sec>
    <sec id="s2">
      <title>Sewing and covering</title>
      <p>The thread runs along the inside of each fold and comes out to go round the tapes. At either end a knot ties the gathering to the one below. If it is pulled too tight the paper tears, and if too loose the volume will sag on the shelf.</p>
      <p>The spine is then glued and rounded with a hammer, the tapes are pasted to the boards, and the whole is covered in cloth.</p>
    </sec>
  </body>
</article>
