<?xml version="1.0" encoding="UTF-8"?>
<article xmlns="http://docbook.org/ns/docbook" version="5.0" xml:lang="en">
  <title>Sewing a Book by Hand</title>
  <section xml:id="s1">
    <title>Gatherings</title>
    <para>Printed sheets are first folded into <emphasis>gatherings</emphasis> and left overnight under a weight. The binder checks their order, knocks them level, and marks across the spine where the needle is to pass.</para>
    <para>Little equipment is needed:</para>
    <itemizedlist>
      <listitem><para>linen thread;</para></listitem>
      <listitem><para>two or three tapes;</para></listitem>
      <listitem><para>a bone folder.</para></listitem>
    </itemizedlist>
  </section>
  <section xml:id="s2">
    <title>Sewing and covering</title>
    <para>The thread runs along the inside of each fold and comes out to go round the tapes. At either end a knot ties the gathering to the one below. If it is pulled too tight the paper tears, and if too loose the volume will sag on the shelf.</para>
    <para>The spine is then glued and rounded with a hammer, the tapes are pasted to the boards, and the whole is covered in cloth.</para>
  </section>
</article>
