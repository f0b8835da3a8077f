<?xml version="1.0" encoding="utf-8"?>
<!--EXPORTED BY TOOL, DON'T MODIFY IT!-->
<!--Source File: sentry.xml-->
<behavior name="sentry" agenttype="Sentry" version="5">
  <property TidyExits="true" />
  <property Blackboard="Watch" />
  <pars>
    <par name="shots" type="int" value="4" />
  </pars>
  <node class="Selector" id="0">
    <attachment class="Service" id="1" flag="service">
      <property Operator="Add" />
      <property Opl="int @Key.Watch::beats" />
      <property Opr1="int @Key.Watch::beats" />
      <property Opr2="const int 1" />
      <property EveryTick="false" />
      <property Interval="const float 200" />
      <property Deviation="const float 0" />
      <property RestartTimer="false" />
      <property TickOnStart="true" />
    </attachment>
    <node class="Sequence" id="2">
      <attachment class="BlackboardGuard" id="3" flag="guard">
        <property Opl="bool @Key.Watch::alarm" />
        <property Operator="IsSet" />
        <property ObserverAborts="LowerPriority" />
        <property Notify="OnResultChange" />
      </attachment>
      <node class="Sequence" id="4">
        <node class="Action" id="5">
          <property Method="Self.Sentry::Say(&quot;Halt&quot;)" />
          <property ResultOption="BT_SUCCESS" />
        </node>
        <node class="Action" id="6">
          <property Method="Self.Sentry::Say(&quot;站住&quot;)" />
          <property ResultOption="BT_SUCCESS" />
        </node>
      </node>
      <node class="Custom.Volley" id="7">
        <property Arg.shots="int Self.Sentry::shots" />
      </node>
      <node class="SetBool" id="8">
        <property Opl="bool @Key.Watch::alarm" />
        <property Opr="const bool false" />
      </node>
    </node>
    <node class="ReferencedBehavior" id="9">
      <property ReferenceBehavior="const string &quot;rounds/visit&quot;" />
      <property Task="Self.Sentry::Visit(Tower)" />
    </node>
    <node class="Noop" id="11" />
    <node class="Noop" id="12" />
  </node>
</behavior>