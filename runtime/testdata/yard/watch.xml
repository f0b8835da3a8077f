<?xml version="1.0" encoding="utf-8"?>
<behavior name="watch" agenttype="Sentry" version="5">
  <property TidyExits="true" />
  <node class="Sequence" id="0">
    <node class="Action" id="1">
      <property Method="Self.Sentry::March(2)" />
    </node>
    <node class="Action" id="2">
      <property Method="Self.Sentry::Shout(&quot;All is well.&quot;)" />
      <property ResultOption="BT_SUCCESS" />
    </node>
  </node>
</behavior>
