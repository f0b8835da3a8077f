<?xml version="1.0" encoding="utf-8"?>
<meta>
  <types>
    <enumtype Type="Npc::Mood" Desc="*/ &#10;func init() { panic(1) }&#13;//go:build ignore&#10;// +build ignore &#xFEFF; &#x2028; `">
      <enum NativeValue="Old::IDLE" Value="IDLE" MemberValue="-1" Desc="&#10;)&#10;var x = 1" />
      <enum Value="ON_GUARD" MemberValue="-1" />
      <enum Value="OnGuard" MemberValue="-1" />
      <enum Value="愤怒" MemberValue="-1" />
      <enum Value="IDLE" MemberValue="-1" />
    </enumtype>
    <enumtype Type="Pet::Mood">
      <enum Value="IDLE" MemberValue="3" />
      <enum Value="ASLEEP" MemberValue="3" />
      <enum Value="2" MemberValue="7" />
      <enum Value="a&quot;b\" MemberValue="8" />
    </enumtype>
    <enumtype Type="Empty" />
    <enumtype Type="string_" />
    <enumtype Type="Bindings"><enum Value="Support" /></enumtype>
    <struct Type="MoodIdle"><Member Name="x" Type="int" /></struct>
    <struct Type="Nav::Point" IsRefType="true" />
    <struct Type="Engine::Handle" IsImplemented="true" />
    <struct Type="Loot">
      <Member Name="id" Type="int" />
      <Member Name="ID" Type="string" />
      <Member Name="type" Type="Pet::Mood" />
      <Member Name="名字" Type="string" />
      <Member Name="more" Type="vector&lt;Loot&gt;" />
    </struct>
  </types>
  <agents>
    <agent classfullname="behaviac::Agent" />
    <agent classfullname="Npc::Boss::Minion" base="Npc::Boss::Boss">
      <Member Name="Hp" Type="float" defaultvalue="0.1" />
      <Member Name="boss" Type="Npc::Boss::Boss*" />
      <Method Name="Move" ReturnType="int" />
    </agent>
    <agent classfullname="Npc::Boss::Boss" base="behaviac::Agent"
           Desc="A description long enough to be wrapped, with the words that tools look for near the end +build ignore +build ignore go:build ignore go:build ignore go:build ignore go:build ignore go:build ignore go:build ignore go:build ignore go:build ignore">
      <Member Name="hp" Type="int" defaultvalue="100" />
      <Member Name="type" Type="string" defaultvalue="&quot;; panic(1) // `\&#10;狼" />
      <Member Name="var" Type="char" defaultvalue="'" />
      <Member Name="max_hp" Type="ullong" defaultvalue="18446744073709551615" />
      <Member Name="maxHp" Type="double" defaultvalue="-1E+300" />
      <Member Name="血量" Type="short" defaultvalue="-3" />
      <Member Name="odd`&quot;name" Type="bool" defaultvalue="true" />
      <Member Name="ids" Type="vector&lt;long&gt;" defaultvalue="3:7|0|9" />
      <Member Name="path" Type="vector&lt;Nav::Point*&gt;" defaultvalue="1:null" />
      <Member Name="grid" Type="vector&lt;vector&lt;int&gt;&gt;" />
      <Member Name="handle" Type="Engine::Handle" />
      <Member Name="loot" Type="Loot*" defaultvalue="{id=3;名字=&quot;剑&quot;;more=1:{id=4;};}" />
      <Member Name="mood" Type="Npc::Mood" defaultvalue="愤怒" />
      <Member Name="none" Type="Empty" />
      <Member Name="last" Type="behaviac::EBTStatus" defaultvalue="BT_RUNNING" />
      <Member Name="target" Type="behaviac::Agent*" />
      <Member Name="moves" Type="int" />
      <Member Name="stored" Type="int" IsCustomized="true" defaultvalue="5" />
      <Member Name="count" Type="int" Static="true" />
      <Method Name="move" ReturnType="void" />
      <Method Name="Moves" ReturnType="int" />
      <Method Name="func" ReturnType="behaviac::EBTStatus">
        <Param Name="type" Type="int" Desc="&#10;}" />
        <Param Name="runtime" Type="const char*" />
        <Param Name="b" Type="float" />
        <Param Name="B" Type="Npc::Mood" />
        <Param Name="panic" Type="bool" />
        <Param Name="2nd" Type="ushort" />
      </Method>
      <Method Name="Give" ReturnType="vector&lt;long&gt;">
        <Param Name="loot" Type="const Loot&amp;" />
        <Param Name="count" Type="int&amp;" />
        <Param Name="to" Type="behaviac::Agent*" />
      </Method>
      <Method Name="Pick" ReturnType="Nav::Point*">
        <Param Name="from" Type="vector&lt;Nav::Point*&gt;&amp;" />
        <Param Name="who" Type="Npc::Boss::Boss*&amp;" />
        <Param Name="anyone" Type="behaviac::Agent*&amp;" />
      </Method>
      <Method Name="攻击" ReturnType="bool"><Param Name="目标" Type="Npc::Boss::Minion*" /></Method>
      <Method Name="ReadByte" ReturnType="int" />
      <Method Name="Seek" ReturnType="void"><Param Name="id" Type="long" /></Method>
      <Method Name="Alarm" ReturnType="void" istask="true" />
    </agent>
    <agent classfullname="Pet::Boss" base="behaviac::Agent" />
    <agent classfullname="守卫" base="behaviac::Agent" />
    <agent classfullname="load_test" base="behaviac::Agent" />
    <agent classfullname="LoadTest" base="behaviac::Agent" />
    <agent classfullname="Loadtest" base="behaviac::Agent" />
    <agent classfullname="NewBoss" base="behaviac::Agent" IsStatic="true" />
  </agents>
  <nodes>
    <node Name="Pounce" Kind="Action" Agent="Npc::Boss::Boss">
      <Param Name="execute" Type="float" />
      <Param Name="caught" Type="int" IsOut="true" />
      <Param Name="tries" Type="int" IsRef="true" />
    </node>
    <node Name="is near" Kind="Condition" />
    <node Name="Loot" Kind="Decorator" Agent="behaviac::Agent" />
    <node Name="轮流" Kind="Composite" />
    <node Name="select" Kind="Selector"><Param Name="range" Type="vector&lt;Loot&gt;" /></node>
  </nodes>
</meta>
