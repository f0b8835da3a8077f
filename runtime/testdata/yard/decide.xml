<?xml version="1.0" encoding="utf-8"?>
<behavior name="decide" agenttype="Sentry" version="5">
  <property TidyExits="true" />
  <node class="Custom.FightOrFlee" id="0">
    <node class="Action" id="1">
      <property Method="Self.Sentry::March(100)" />
    </node>
    <node class="Custom.Twice" id="2">
      <node class="Action" id="3">
        <property Method="Self.Sentry::Shout(&quot;Help!&quot;)" />
        <property ResultOption="BT_SUCCESS" />
      </node>
    </node>
  </node>
</behavior>
