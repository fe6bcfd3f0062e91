<?xml version="1.0" encoding="UTF-8"?>
<article article-type="other" dtd-version="1.3" xml:lang="en">
  <front>
    <article-meta>
      <title-group><article-title>How a Colony Survives the Winter</article-title></title-group>
    </article-meta>
  </front>
  <body>
    <sec id="s1">
      <title>The cluster</title>
      <p>Honey bees do not sleep through the cold. When frost comes, the workers gather round the queen in a tight ball, the <italic>cluster</italic>, and warm it by shivering their flight muscles. Those on the outside slowly change places with those within.</p>
      <p>The fuel is honey. The colony eats its way upward through the comb, and may starve a few inches from full cells if the weather is too hard for it to move.</p>
    </sec>
    <sec id="s2">
      <title>What the keeper can do</title>
      <p>A hive should not be opened before spring. Three things may be done from outside:</p>
      <list list-type="bullet">
        <list-item><p>lift one side to judge the weight of the stores;</p></list-item>
        <list-item><p>clear dead bees from the entrance;</p></list-item>
        <list-item><p>fit a guard against mice.</p></list-item>
      </list>
      <p>On the first mild day, workers coming home with pollen are a sign that the queen is laying again.</p>
    </sec>
  </body>
</article>
