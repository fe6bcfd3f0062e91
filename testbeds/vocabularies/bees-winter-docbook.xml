<?xml version="1.0" encoding="UTF-8"?>
<article xmlns="http://docbook.org/ns/docbook" version="5.0" xml:lang="en">
  <title>How a Colony Survives the Winter</title>
  <section xml:id="s1">
    <title>The cluster</title>
    <para>Honey bees do not sleep through the cold. When frost comes, the workers gather round the queen in a tight ball, the <emphasis>cluster</emphasis>, and warm it by shivering their flight muscles. Those on the outside slowly change places with those within.</para>
    <para>The fuel is honey. The colony eats its way upward through the comb, and may starve a few inches from full cells if the weather is too hard for it to move.</para>
  </section>
  <section xml:id="s2">
    <title>What the keeper can do</title>
    <para>A hive should not be opened before spring. Three things may be done from outside:</para>
    <itemizedlist>
      <listitem><para>lift one side to judge the weight of the stores;</para></listitem>
      <listitem><para>clear dead bees from the entrance;</para></listitem>
      <listitem><para>fit a guard against mice.</para></listitem>
    </itemizedlist>
    <para>On the first mild day, workers coming home with pollen are a sign that the queen is laying again.</para>
  </section>
</article>
