<?xml version="1.0" encoding="UTF-8"?>
<article xmlns="http://docbook.org/ns/docbook" version="5.0" xml:lang="en">
  <title>Why Swarms Leave Home</title>
  <section xml:id="s1">
    <title>Preparations</title>
    <para>In late spring a strong colony outgrows its hive. The workers build long cells at the edge of the comb and rear new queens in them. Shortly before these hatch, the old queen flies off with half of the bees, each carrying a load of honey.</para>
  </section>
  <section xml:id="s2">
    <title>Choosing a site</title>
    <para>The <emphasis>swarm</emphasis> hangs from a branch while scouts inspect the neighbourhood. They prefer a hollow that has:</para>
    <itemizedlist>
      <listitem><para>room for a year of comb;</para></listitem>
      <listitem><para>a small entrance well above the ground;</para></listitem>
      <listitem><para>dry walls.</para></listitem>
    </itemizedlist>
    <para>Each scout dances for the place she has found, and longer for a better one, until nearly all agree. A keeper who arrives in time can shake the bees into a box and give them an empty hive.</para>
  </section>
</article>
