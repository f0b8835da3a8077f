<?xml version="1.0" encoding="utf-8"?>
<!--EXPORTED BY TOOL, DON'T MODIFY IT!-->
<!--Source File: door.xml-->
<behavior name="door" agenttype="Sentry" fsm="true" version="5">
  <property TidyExits="true" />
  <property Blackboard="Watch" />
  <node class="FSM" id="-1">
    <property initialid="1" />
    <node class="WaitState" id="1">
      <property IsEndState="false" />
      <property Time="const float 100" />
      <attachment class="WaitTransition" id="3" flag="transition">
        <property TargetFSMNodeId="2" />
      </attachment>
    </node>
    <node class="State" id="2">
      <property IsEndState="true" />
      <property Method="Self.Sentry::Say(&quot;Come in&quot;)" />
    </node>
  </node>
</behavior>