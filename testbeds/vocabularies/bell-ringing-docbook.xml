<?xml version="1.0" encoding="UTF-8"?>
<article xmlns="http://docbook.org/ns/docbook" version="5.0" xml:lang="en">
  <title>Ringing the Changes</title>
  <section xml:id="s1">
    <title>Why there is no tune</title>
    <para>A church bell hung on a wheel takes about two seconds to swing full circle, and cannot be hurried much. Ringers therefore play no melodies. They sound all the bells in turn, and vary the order from one row to the next.</para>
  </section>
  <section xml:id="s2">
    <title>The rules</title>
    <para>A pattern of such rows is called a <emphasis>method</emphasis>, and is learned by heart. It must observe three conditions:</para>
    <itemizedlist>
      <listitem><para>every bell strikes once in each row;</para></listitem>
      <listitem><para>none moves by more than one position;</para></listitem>
      <listitem><para>no row is repeated.</para></listitem>
    </itemizedlist>
    <para>Seven bells allow just over five thousand rows, which take about three hours. The band stands in a circle, watching the ropes, and a single slip may spoil the attempt.</para>
  </section>
</article>
